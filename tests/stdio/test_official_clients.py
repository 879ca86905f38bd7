"""The official Python and TypeScript clients get from three npm servers what they would get directly."""

import asyncio
import json
import os
import shutil
import subprocess

import pytest
from mcp import Client, MCPError, StdioServerParameters, types

from tests.stdio.wrapping import ONCEWARD

pytestmark = [pytest.mark.long_module, pytest.mark.filterwarnings("ignore::UserWarning")]


def call(name, **arguments):
    return "tools/call", {"name": name, "arguments": arguments}


ENTITY = {"name": "Zoë", "entityType": "person", "observations": ["likes \u2028 and \U0001f600"]}
SCRIPTS = {
    "filesystem": [
        ("tools/list", {}),
        call("write_file", path="a.txt", content="one\r\ntwo\n" * 20_000),
        call("create_directory", path="old"),
        call("move_file", source="a.txt", destination="old/a.txt"),
        call("read_text_file", path="old/a.txt"),
        call("read_text_file", path="a.txt"),
        call("write_file", path="b.txt"),
        call("no_such_tool"),
        call("directory_tree", path="."),
        ("prompts/list", {}),
    ],
    "memory": [
        call("create_entities", entities=[ENTITY]),
        call("add_observations", observations=[{"entityName": "nobody", "contents": ["x"]}]),
        call("read_graph"),
        call("delete_entities", entityNames=["Zoë"]),
        call("search_nodes", query="Zo"),
        ("tools/list", {}),
    ],
    "everything": [
        ("ping", {}),
        ("logging/setLevel", {"level": "debug"}),
        call("echo", message="hello"),
        call("get-tiny-image"),
        call("get-structured-content", location="Chicago"),
        call("trigger-long-running-operation", duration=0.3, steps=3),
        call("trigger-sampling-request", prompt="Say something."),
        call("trigger-elicitation-request"),
        ("tools/list", {}),
        ("resources/list", {}),
        ("resources/templates/list", {}),
        ("resources/read", {"uri": "demo://resource/static/document/features.md"}),
        ("resources/subscribe", {"uri": "demo://resource/static/document/features.md"}),
        ("prompts/list", {}),
        ("prompts/get", {"name": "args-prompt", "arguments": {"city": "Oslo"}}),
    ],
}
LIVE_MESSAGES = {
    "elicitation/create",
    "notifications/message",
    "notifications/progress",
    "notifications/tools/list_changed",
    "sampling/createMessage",
}


def with_typescript(npm_folder, command, script, environment):
    done = subprocess.run(
        ["node", npm_folder / "session.mjs", *command],
        input=json.dumps(script),
        capture_output=True,
        text=True,
        env=environment,
        check=True,
    )
    session = json.loads(done.stdout)
    # This client handles a notification after a response that came with it, and then drops the progress.
    return session["answers"], {each for each in session["heard"] if "unknown token" not in each}


def with_python(_npm_folder, command, script, environment):
    answers, heard = [], set()

    async def sample(_context, _params):
        heard.add("sampling/createMessage")
        return types.CreateMessageResult(
            role="assistant", model="none", content=types.TextContent(text="sampled")
        )

    async def elicit(_context, _params):
        heard.add("elicitation/create")
        return types.ElicitResult(action="accept", content={"name": "elicited"})

    async def note(message, *_progress):
        heard.add("notifications/progress" if _progress else getattr(message, "method", repr(message)))

    async def converse():
        server = StdioServerParameters(command=command[0], args=command[1:], env=environment)
        async with Client(
            server, sampling_callback=sample, elicitation_callback=elicit, message_handler=note
        ) as client:
            senders = {
                "completion/complete": client.complete,
                "logging/setLevel": client.set_logging_level,
                "ping": client.send_ping,
                "prompts/get": client.get_prompt,
                "prompts/list": client.list_prompts,
                "resources/list": client.list_resources,
                "resources/read": client.read_resource,
                "resources/subscribe": client.subscribe_resource,
                "resources/templates/list": client.list_resource_templates,
                "tools/call": lambda **params: client.call_tool(**params, progress_callback=note),
                "tools/list": client.list_tools,
            }
            answers.extend([client.protocol_version, client.server_info.name])
            for method, params in script:
                try:
                    answers.append(
                        (await senders[method](**params)).model_dump(by_alias=True, exclude_none=True)
                    )
                except MCPError as error:
                    answers.append({"error": str(error)})

    asyncio.run(converse())
    return answers, heard


def without_additions(answer):
    """Take out the argument that confirms a write, and the id of a write's operation."""
    if not isinstance(answer, dict):
        return answer
    for tool in answer.get("tools") or ():
        if isinstance(tool, dict) and not tool["annotations"]["readOnlyHint"]:
            del tool["inputSchema"]["properties"]["onceward_again"]
    if answer.get("_meta", {}).keys() == {"onceward/operation"}:
        del answer["_meta"]
    return answer


@pytest.mark.parametrize(
    ("server", "converse"),
    [
        ("everything", with_python),
        ("everything", with_typescript),
        ("filesystem", with_python),
        ("memory", with_typescript),
        pytest.param("filesystem", with_typescript, marks=pytest.mark.slow),
        pytest.param("memory", with_python, marks=pytest.mark.slow),
    ],
)
def test_a_wrapped_session_is_like_a_direct_one(npm_folder, tmp_path, server, converse):
    data = tmp_path / "data"
    command = ["node", str(npm_folder / f"node_modules/@modelcontextprotocol/server-{server}/dist/index.js")]
    command += [str(data)] if server == "filesystem" else []
    environment = os.environ | {"MEMORY_FILE_PATH": str(data / "memory.jsonl")}
    sessions = []
    for prefix in ([], [*ONCEWARD, "mcp", "--"]):
        data.mkdir()
        sessions.append(converse(npm_folder, [*prefix, *command], SCRIPTS[server], environment))
        shutil.rmtree(data)

    (direct, heard_directly), (wrapped, heard_wrapped) = sessions
    assert "onceward/operation" in json.dumps(wrapped)
    assert [without_additions(each) for each in wrapped] == direct
    assert heard_wrapped == heard_directly
    if server == "everything":
        assert heard_wrapped == LIVE_MESSAGES
