"""The zip files that the site offers: the whole project, and each chapter's finished files."""

import zipfile
from pathlib import Path

from finished import files_after

from extensions import DOCS, ROOT

DOWNLOADS = ROOT / "build" / "downloads"

PROJECT = (
    *("README.md", "pyproject.toml", "main.py", "utils.py", ".gitignore", ".gitattributes"),
    *("model", "view", "controller", "tests", "docs", ".package", ".ci", ".github"),
)
"""The project's top level. Git is not asked for it, since a download has no repository."""


def write_project() -> None:
    """Write the project's files to a zip, without those that Python or this build has made."""
    DOWNLOADS.mkdir(parents=True, exist_ok=True)
    paths = [path for name in PROJECT for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]]
    with zipfile.ZipFile(
        DOWNLOADS / "turtle2048.zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
    ) as archive:
        for path in paths:
            if path.is_file() and not _is_generated(path):
                archive.write(path, "turtle2048" / path.relative_to(ROOT))


def _is_generated(path: Path) -> bool:
    """Return True for bytecode, or a file in a folder that has its own .gitignore."""
    folders = [ROOT / folder for folder in path.relative_to(ROOT).parents[:-1]]
    return path.suffix == ".pyc" or any((folder / ".gitignore").exists() for folder in folders)


def project_link(page: str) -> str:
    """Return a paragraph, for a page, with a link to the project's zip."""
    up = "../" * len((DOCS / page).relative_to(ROOT).parents[:-1])
    link = f"{{download}}`Download turtle2048.zip <{up}build/downloads/turtle2048.zip>`"
    return f"{link} and unzip it to get the project's folder."


def finished_files(chapter: int) -> str:
    """Write a chapter's files to a zip. Return a link to it, and each file as a folded listing."""
    name, folded = f"chapter{chapter}", []
    with zipfile.ZipFile(DOWNLOADS / f"{name}.zip", "w") as archive:
        for file, text in files_after(chapter).items():
            archive.writestr(f"{name}/{file}", text)
            language = "python" if file.endswith(".py") else "text"
            listing = f"```{{code-block}} {language}\n:class: no-search\n\n{text}```"
            folded += [f"<details><summary>{file}</summary>", listing, "</details>"]
    link = f"Or download {{download}}`{name}.zip <../../build/downloads/{name}.zip>`."
    return "\n" + "\n\n".join([link, *folded]) + "\n"
