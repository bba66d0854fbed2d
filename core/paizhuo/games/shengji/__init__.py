"""Shengji (升级), with fixed partners or finding friends. The rules are in docs/rules/."""
