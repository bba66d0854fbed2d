"""What the flags and variables of `paizhuo serve` come to: lenient on a laptop, and strict once exposed."""

from argparse import Namespace
from collections.abc import Mapping
from ipaddress import ip_address, ip_network

from pydantic import ValidationError

from paizhuo_api.local.failure import Misuse
from paizhuo_api.local.forwarding import Forwarding
from paizhuo_api.settings import Settings

EXPERT_TABLES_WHEN_EXPOSED = 500
SHORTEST_OPERATOR_KEY = 24

_OWN_MACHINE = "127.0.0.1", "::1"
_LOOPBACK = ip_network("127.0.0.0/8"), ip_network("::1")


def host_for(arguments: Namespace) -> str:
    typed: str = arguments.host
    try:
        return (
            "127.0.0.1"
            if typed == "localhost"
            else str(ip_address(typed.removeprefix("[").removesuffix("]")))
        )
    except ValueError:
        raise Misuse(
            f"--host takes an IP address of this machine, or 0.0.0.0 for all, not {typed!r}."
        ) from None


def forwarding_for(arguments: Namespace) -> Forwarding:
    host = host_for(arguments)
    if not arguments.behind_proxy:
        if arguments.trust_proxy:
            raise Misuse("--trust-proxy needs --behind-proxy.")
        return Forwarding(is_exposed=host not in _OWN_MACHINE)
    try:
        further = [ip_network(each, strict=False) for each in arguments.trust_proxy]
    except ValueError as error:
        raise Misuse(
            f"--trust-proxy takes an address, or a network such as 172.17.0.0/16: {error}."
        ) from None
    if any(each.prefixlen == 0 for each in further):
        raise Misuse("--trust-proxy would trust everyone, and any client could then choose its own address.")
    return Forwarding(is_exposed=True, nearest=[*_LOOPBACK, ip_network(host)], further=further)


def settings_for(arguments: Namespace, environment: Mapping[str, str], *, is_exposed: bool) -> Settings:
    """Flags come before variables, and variables before the defaults."""
    defaults = {"OPEN_APPS": "true"}
    flags = {"ALLOW_PRIVATE_WEBHOOKS": arguments.allow_private_webhooks, "RATE_LIMITS": arguments.rate_limits}
    if is_exposed:
        defaults = {"EXPERT_TABLES_A_DAY": str(EXPERT_TABLES_WHEN_EXPOSED)}
        if not arguments.rate_limits:
            del flags["RATE_LIMITS"]
    if arguments.expert_tables is not None:
        flags["EXPERT_TABLES_A_DAY"] = arguments.expert_tables
    settings = settings_from(_variables(defaults) | dict(environment) | _variables(flags))
    if is_exposed and settings.allow_private_webhooks:
        raise Misuse(
            "--allow-private-webhooks is for a laptop. On an exposed server it would let strangers post to "
            "this machine's other services."
        )
    if is_exposed and 0 < len(settings.operator_key) < SHORTEST_OPERATOR_KEY:
        raise Misuse(
            f"On an exposed server PAIZHUO_OPERATOR_KEY needs at least {SHORTEST_OPERATOR_KEY} characters. "
            "`openssl rand -hex 32` makes one."
        )
    return settings


def settings_from(variables: Mapping[str, str]) -> Settings:
    try:
        return Settings.from_environment(variables)
    except ValidationError as error:
        faults = (f"The setting {fault['loc'][0]} is wrong. {fault['msg']}." for fault in error.errors())
        raise Misuse("\n".join(faults)) from None


def _variables(values: Mapping[str, object]) -> dict[str, str]:
    return {f"PAIZHUO_{name}": str(value) for name, value in values.items()}
