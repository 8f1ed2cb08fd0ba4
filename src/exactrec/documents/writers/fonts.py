"""The font families that documents ask for, best first. The first ones of each platform come with it."""

JAPANESE_SERIF = (
    "Noto Serif CJK JP",
    "Noto Serif JP",
    "Hiragino Mincho ProN",
    "Yu Mincho",
    "IPAexMincho",
    "MS Mincho",
)
JAPANESE_SANS = (
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "IPAexGothic",
)
