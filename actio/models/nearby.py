"""Whether an upstream is the operator's own: on this machine, or at a private address."""

import asyncio
from ipaddress import ip_address, ip_network
from urllib.parse import urlsplit

# Not `is_private`, which also covers 198.18/15, where VPN clients put every public host.
_OWN_NETWORKS = [
    ip_network(network)
    for network in (
        *("0.0.0.0/32", "127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"),
        *("100.64.0.0/10", "169.254.0.0/16", "::1/128", "fc00::/7", "fe80::/10"),
    )
]


async def is_nearby(url: str) -> bool:
    """Every address of its host must be. A name that cannot be looked up is not."""
    try:
        found = await asyncio.get_running_loop().getaddrinfo(urlsplit(url).hostname or "", None)
    except (OSError, ValueError):
        return False
    addresses = (ip_address(entry[4][0]) for entry in found)
    return all(any(address in network for network in _OWN_NETWORKS) for address in addresses)
