"""Names that could be taken for a bot's, and names that could not."""

LIKE_A_BOT = [
    *("机器人3", "机器人", "機器人 三", "机\u200b器\u200d人3", "机器⼈3", "机器入3", "机 器 人③"),
    *("Bot 2", "Bot", "bot2", "Ｂｏｔ　２", "B\u200bot 2", "B\u3164ot 2", "B0t 2", "Вот 2", "Βοτ 2", "Bōt 2"),
    *("𝐁𝐨𝐭 𝟐", "🅱🅾🆃", "ʙᴏᴛ 2", "B.o.t", "Robot 1", "Mei (bot)", "🤖", "🤖\ufe0f梅", "AI 2", "电脑3"),
    *("老王（机器人）", "Expert 3", "Ехреrt 3", "The expert", "高手2", "髙手 2", "高手"),
]  # fmt: skip
LIKE_A_PERSON = [
    *("梅", "Bo", "Bo Tao", "Abbott", "Bottle", "Talbot", "Работа", "Кот", "Ai", "Bo🌸", "Player b07f"),
    *("麻将高手", "高手在民间", "Expertise", "司机", "{}"),
]  # fmt: skip
