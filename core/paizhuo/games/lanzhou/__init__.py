"""Lanzhou mahjong (兰州麻将). docs/rules/lanzhou.md is the rule book."""
