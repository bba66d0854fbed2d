"""Wushik (五十K, 510K) by the Fuzhou rules. docs/rules/wushik.md is the rule book."""
