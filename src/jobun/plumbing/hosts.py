"""Host names."""

from ipaddress import ip_address


def is_this_machine(host: str) -> bool:
    """0.0.0.0 counts, since servers print it as their address and it connects to the loopback."""
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return host.rstrip(".") == "localhost"
    return address.is_loopback or address.is_unspecified
