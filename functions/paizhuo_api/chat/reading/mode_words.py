"""Reads how much a room wants to hear: `quiet mode`, `results only`, `安静模式`, `全部播报`."""

import re

from paizhuo_api.chat.rooms import Mode

_NAMES: dict[Mode, str] = {
    "everything": "everything|all|full|normal|verbose|全部|[详詳][细細]|完整|正常|普通",
    "quiet": "quiet|brief|安[静靜]|[简簡][洁潔略]|精[简簡]",
    "results": "(?:only )?results?(?: only)?|(?:[只仅僅][播报報看发發说說要]{0,2})?[结結]果",
}
_NAME = "|".join(_NAMES.values())
_MODE = "(?:room )?mode|播[报報](?:模式)?|模式"
_OFF = "取消|[关關][闭閉掉]?|退出|off"

MODE_SENTENCE = (
    f"(?:{_MODE}|room)[ :=]*(?:{_NAME})|"
    f"(?:{_OFF}|[开開][启啟]?|打[开開]|[切改换換][换換到成为為]{{1,2}}|switch to )?"
    f"(?:{_NAME}) ?(?:{_MODE}) ?(?:on|[开開]|{_OFF})?|"
    "results only|only results|[只仅僅][播报報发發]{1,2}[结結]果"
)


def read_mode(text: str) -> Mode | None:
    """To switch a quieter mode off is to hear everything again."""
    if not re.fullmatch(MODE_SENTENCE, text, re.IGNORECASE):
        return None
    named = next(mode for mode, names in _NAMES.items() if re.search(names, text, re.IGNORECASE))
    if re.search(_OFF, text, re.IGNORECASE):
        return "quiet" if named == "everything" else "everything"
    return named
