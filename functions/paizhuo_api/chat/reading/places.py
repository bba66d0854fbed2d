"""Reads a time zone from a place (`北京时间`, `New York`), an offset (`UTC+8`, `东八区`) or its IANA name."""

import re
from functools import cache

from paizhuo.notation.options import NUMBER
from paizhuo.notation.spelling import simplified
from paizhuo.text import Text
from paizhuo_api.service.accounts.profiles import zone_names

_PLACES = {
    "Asia/Shanghai": "北京 上海 中国 中國 国内 大陆 天津 重庆 广州 深圳 杭州 南京 苏州 成都 武汉 西安 "
    "兰州 福州 厦门 长沙 郑州 济南 青岛 合肥 南昌 昆明 贵阳 南宁 海口 沈阳 大连 长春 哈尔滨 太原 "
    "石家庄 西宁 银川 拉萨 乌鲁木齐 甘肃 福建 广东 浙江 江苏 四川 山东 beijing peking china "
    "guangzhou shenzhen hangzhou nanjing chengdu wuhan xian lanzhou fuzhou xiamen tianjin",
    "Asia/Urumqi": "新疆 xinjiang",
    "Asia/Hong_Kong": "香港 hk hkt",
    "Asia/Macau": "澳门 澳門",
    "Asia/Taipei": "台北 臺北 台湾 台灣 臺灣 taiwan",
    "Asia/Singapore": "新加坡 sgt",
    "Asia/Kuala_Lumpur": "吉隆坡 马来西亚 malaysia",
    "Asia/Tokyo": "东京 日本 大阪 osaka jst",
    "Asia/Seoul": "首尔 韩国 korea southkorea kst",
    "Asia/Bangkok": "曼谷 泰国 thailand",
    "Asia/Ho_Chi_Minh": "越南 河内 vietnam hanoi",
    "Asia/Manila": "马尼拉 菲律宾 philippines",
    "Asia/Jakarta": "雅加达",
    "Asia/Kolkata": "印度 新德里 india delhi newdelhi mumbai bangalore",
    "Asia/Dubai": "迪拜 uae",
    "Australia/Sydney": "悉尼 雪梨 堪培拉 aest aedt",
    "Australia/Melbourne": "墨尔本",
    "Australia/Brisbane": "布里斯班",
    "Australia/Adelaide": "阿德莱德",
    "Australia/Perth": "珀斯",
    "Pacific/Auckland": "新西兰 奥克兰 newzealand wellington",
    "Pacific/Honolulu": "夏威夷",
    "Europe/London": "伦敦 倫敦 英国 uk britain england scotland manchester edinburgh bst",
    "Europe/Paris": "巴黎 法国 中欧 france centraleuropean cet cest",
    "Europe/Berlin": "柏林 德国 慕尼黑 法兰克福 germany munich frankfurt",
    "Europe/Amsterdam": "阿姆斯特丹 荷兰 netherlands",
    "Europe/Zurich": "苏黎世 瑞士 switzerland geneva",
    "Europe/Rome": "罗马 米兰 意大利 italy milan",
    "Europe/Madrid": "马德里 西班牙 spain barcelona",
    "Europe/Stockholm": "瑞典 sweden",
    "Europe/Moscow": "莫斯科",
    "America/New_York": "纽约 紐約 美东 美国东部 波士顿 华盛顿 费城 亚特兰大 nyc ny boston washingtondc dc "
    "philadelphia atlanta miami eastern useastern eastcoast et est edt",
    "America/Chicago": "芝加哥 美中 美国中部 休斯顿 达拉斯 houston dallas austin central uscentral ct cdt",
    "America/Denver": "丹佛 mountain mt mst mdt",
    "America/Los_Angeles": "洛杉矶 旧金山 西雅图 美西 美国西部 太平洋 加州 湾区 硅谷 la sf "
    "sanfrancisco seattle sandiego california bayarea pacific uspacific westcoast pt pst pdt",
    "America/Toronto": "多伦多 蒙特利尔 渥太华 ottawa",
    "America/Vancouver": "温哥华",
    "America/Sao_Paulo": "圣保罗",
    "UTC": "世界 协调世界 格林尼治 格林威治 utc gmt",
}
"""Each zone's first word is its Chinese name. `CST` is left out: it is both China's and Chicago's."""

_FILLING = re.compile(
    r"^(?:in |is |to |[是在为按用]|[设改][为成])|"
    r"(?: standard| daylight)? time$|(?:标准)?[时時][间間区區]$|市$"
)
_OFFSET = re.compile(f"(?:utc|gmt)? ?([+-]) ?([0-9]{{1,2}})(?::?00)?|([东西])({NUMBER.pattern})[区區]?")
_HALF_HOURS = {"+5:30": "Asia/Kolkata", "+5:45": "Asia/Kathmandu", "+9:30": "Australia/Darwin"}


def read_zone(typed: str) -> str | None:
    """An IANA name."""
    text = simplified(typed).lower().strip(" ,:()")
    place = _FILLING.sub("", text).strip()
    if offset := _OFFSET.fullmatch(place):
        hours = NUMBER.read(offset[2] or offset[4])
        # IANA writes these with the sign the other way round.
        sign = "-" if offset[1] == "+" or offset[3] == "东" else "+"
        return zone_names().get(f"etc/gmt{sign}{hours}") if hours else "UTC"
    return _HALF_HOURS.get(re.sub("utc|gmt| ", "", place)) or _by_place().get(_squeezed(place))


def zone_name(zone: str) -> Text:
    """As a player would say it."""
    if offset := re.fullmatch("Etc/GMT([+-])([0-9]+)", zone):
        zone = f"UTC{'+' if offset[1] == '-' else '-'}{offset[2]}"
    if "/" not in zone:
        return Text(zone, zone)
    city = "Beijing" if zone == "Asia/Shanghai" else zone.rpartition("/")[2].replace("_", " ")
    return Text(f"{city} time", f"{_PLACES[zone].split()[0]}时间" if zone in _PLACES else f"{city} 时间")


@cache
def _by_place() -> dict[str, str]:
    zones = [zone for zone in zone_names().values() if not zone.startswith("Etc/GMT")]
    cities = {_squeezed(zone.rpartition("/")[2]): zone for zone in zones if "/" in zone}
    named = {simplified(place): zone for zone, places in _PLACES.items() for place in places.split()}
    return {_squeezed(zone): zone for zone in zones} | cities | named


def _squeezed(place: str) -> str:
    return re.sub("[ _.'’-]", "", place.lower())
