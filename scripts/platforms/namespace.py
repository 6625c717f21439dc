"""Running Python in a network namespace that has nothing but loopback."""

import os
import socket
import subprocess
import sys


def in_a_namespace(*arguments, **env):
    """Returns what it prints."""
    command = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-", sys.executable]
    ran = subprocess.run([*command, *arguments], env=os.environ | env, stdout=subprocess.PIPE, text=True, check=True)
    return ran.stdout.strip()


def check_cut_off():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        raise RuntimeError("This is tried only in a network namespace of its own.")
