"""doc_links.py PATH...   Fails if a Markdown page there links to a file or a heading that does not exist."""

import re
import sys
from pathlib import Path

from sources import exit_with


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), flags=re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def link_faults(page: Path) -> list[str]:
    faults = []
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for link in re.findall(r'(?:\]\(|\b(?:src|href)=")(?!\w+:)([^)"\s]+)', text):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            faults.append(f"{page}: the link to {link} is broken")
    return faults


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[1:]]
    pages = [page for path in paths for page in (sorted(path.rglob("*.md")) if path.is_dir() else [path])]
    exit_with([fault for page in pages for fault in link_faults(page)] if pages else ["there are no pages"])
