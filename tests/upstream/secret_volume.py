"""Writes and replaces files as Kubernetes does for a mounted Secret: by switching one symbolic link."""

import shutil
import tempfile
from pathlib import Path


def publish(folder, files):
    """Replace all the folder's files at once. `files` maps each name to its bytes, or to a file to copy."""
    folder.mkdir(exist_ok=True)
    version = Path(tempfile.mkdtemp(prefix="..", dir=folder))
    for name, content in files.items():
        (version / name).write_bytes(content if isinstance(content, bytes) else content.read_bytes())
        if not (folder / name).is_symlink():
            (folder / name).symlink_to(f"..data/{name}")
    old = (folder / "..data").resolve()
    (folder / "..next").symlink_to(version.name)
    (folder / "..next").replace(folder / "..data")
    if old != folder.resolve() / "..data":
        shutil.rmtree(old)
