"""Table slang, and what of it the card games share."""

from paizhuo.notation.contract import Slang
from paizhuo.notation.spelling import in_both_scripts


def slang_table(*rows: tuple[Slang, str]) -> dict[str, Slang]:
    """The words of a row are parted by spaces, and `_` is a space within one."""
    return {word.replace("_", " "): slang for slang, words in rows for word in in_both_scripts(words)}


PASSING = (
    (Slang("pass"), "过牌 要不起 要不了 不要牌 guo guole buyao bu_yao yaobuqi yao_bu_qi pas passing"),
    (Slang("pass", is_sure=False), "算了 没有 不用 p skip"),
    # Giving way, and a plain no.
    (
        Slang("pass", is_sure=False),
        "你大 你走 让 让你过 放你一马 go_ahead check fold no nope none nothing can't",
    ),
)
CARD_SLANG = (
    *PASSING,
    (
        Slang("play", may_follow=True),
        "杀 殺 毙 斃 枪毙 压 壓 压上 压死 管 管上 贴 貼 垫 墊 跟 跟上 盖 蓋 盖上 顶 頂 拍 砸 炸 走起",
    ),
    (
        Slang("play"),
        "打出 出掉 拔 甩 扔 丢 丟 领出 chu chupai sha ya guan guanshang gen dian tie zha "
        "playing lead leading throw dump put_down lay_down follow_with beat_it_with beat_that_with "
        "ruff ruff_with trump_with trump_it_with",
    ),
    # 打 takes only cards that could be nothing else.
    (Slang("打"), "上 da drop discard go_with going_with"),
    (Slang("打", is_sure=False), "来 來 走 下 用 放 put use try"),
    (Slang("pass"), "不跟 不压 管不上 管不起 压不住 压不起 大不过 接不起 buchu bu_chu"),
    (Slang("pass", is_sure=False), "不管 不管了 管不了 打不过 压不过 接不住 can't_beat_it can't_beat_that"),
)
