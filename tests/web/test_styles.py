"""Every style sheet is in force on every screen. These need no browser."""

import re
from collections import defaultdict

from paizhuo_api.api.routes.web import WEB

COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
BRACKETED = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
LONE_CLASS = re.compile(r"(?:^|[{},])\s*(\.[\w-]+)\s*(?=[{,])")


def test_no_two_style_sheets_give_a_class_a_meaning_each():
    sheets_of = defaultdict(set)
    for sheet in (WEB / "styles").glob("*.css"):
        for name in LONE_CLASS.findall(BRACKETED.sub("()", COMMENT.sub("", sheet.read_text()))):
            sheets_of[name].add(sheet.name)
    assert sheets_of[".button"] == {"page.css"}
    assert {name: sheets for name, sheets in sheets_of.items() if len(sheets) > 1} == {}
