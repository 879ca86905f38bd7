"""Each command, flag and variable that the manual names exists, also where no test can run it."""

import re
import shlex
import subprocess

import pytest
import typer.main

from onceward.cli import app
from tests.docs.pages import PAGES, ROOT, all_blocks, blocks, spans

CLI = typer.main.get_command(app)
GROUPS = "|".join(name for name, command in CLI.commands.items() if hasattr(command, "commands"))
EXAMPLES = [path for folder in ("policies", "examples") for path in (ROOT / folder).rglob("*.yaml")]


def options(command):
    return {flag: each for each in command.params for flag in each.opts if flag.startswith("-")}


def mistakes(line):
    """What is wrong with the words that follow `onceward`. Arguments and flags may be left out."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    command = CLI
    for word in lexer:
        if word[:1] in ("|", "&", ";", ">", ")") or word == "--":
            break
        if word in options(command) and not options(command)[word].is_flag:
            next(lexer, None)  # This is the option's value.
        elif hasattr(command, "commands") and word not in ("--help", *options(command)):
            if word not in command.commands:
                return [f"no command {word} in: {line}"]
            command = command.commands[word]
        elif word.startswith("-") and word != "--help" and word.partition("=")[0] not in options(command):
            return [f"no flag {word} in: {line}"]
    return []


def calls_in(script):
    """From where `onceward` begins a command, as it does not in `helm test onceward --logs`."""
    begins = r"(?:^|[(|&;] ?)[ #]*(?:sudo )?(?:\w+=\S+ )*(?:\S*bin/)?onceward (.*)"
    return re.findall(begins, script.replace("\\\n", " "), re.MULTILINE)


@pytest.mark.parametrize("page", PAGES)
def test_its_commands_and_flags_exist(page):
    scripts = [*(block.text for block in blocks(page, "sh")), *spans(page)]
    lines = [line for script in scripts for line in calls_in(script)]
    lines += [span for span in spans(page) if re.match(f"({GROUPS}) [a-z]", span)]

    assert [mistake for line in lines for mistake in mistakes(line)] == []


def test_so_do_those_in_the_examples_comments():
    lines = [line for path in EXAMPLES for line in calls_in(path.read_text())]

    assert lines
    assert [mistake for line in lines for mistake in mistakes(line)] == []


@pytest.mark.parametrize(
    "script",
    ["onceward ledger stop", "A=1 onceward serve --port 1 &", "X=$(onceward audit verify \\\n --fast | cat)"],
)
def test_a_wrong_command_or_flag_is_found(script):
    [line] = calls_in(script)

    assert len(mistakes(line)) == 1


def test_shell_blocks_parse_and_name_targets_and_files_that_exist():
    script = "".join(block.text for block in all_blocks("sh"))
    targets = set(re.findall(r"^([a-z-]+):", (ROOT / "Makefile").read_text(), re.MULTILINE))
    paths = re.findall(r" ((?:deploy|examples|helm|policies|tests)/\S+)", script)

    assert subprocess.run(["bash", "-n"], input=script, text=True).returncode == 0
    assert set(re.findall(r"^make (\S+)", script, re.MULTILINE)) <= targets
    assert [path for path in paths if not (ROOT / path).exists()] == []


def test_the_variables_are_those_that_the_source_reads():
    source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.py"))
    manual = "".join(path.read_text() for path in PAGES.values())
    of_flags = {each.envvar for each in CLI.commands["serve"].params}

    named, read = (set(re.findall(r"ONCEWARD_[A-Z_]+", text)) - of_flags for text in (manual, source))

    assert named == read
