"""Computers in network namespaces of their own, joined by a switch that can cut, delay and lose their packets.

The trial itself is in a third namespace, so nothing here can reach a real network.
"""

import fcntl
import heapq
import os
import select
import socket
import struct
import subprocess
import threading
import time
from contextlib import suppress
from itertools import count
from random import Random
from typing import NamedTuple

DESK = "10.77.0.1"  # the trial's own address
_MAKE_TUN, _BARE_PACKETS = 0x400454CA, 0x1001


class Line(NamedTuple):
    delay: float = 0  # seconds, each way
    loss: float = 0


CUT = Line(loss=1)


class Switch:
    def __init__(self, *addresses):
        self.lines = {}  # by the set of their two ends; any other is perfect
        self._ports, self._holders, self._rng = {}, {}, Random(0)
        for number, address in enumerate([DESK, *addresses]):
            self._plug_in(address, f"port{number}")
        threading.Thread(target=self._carry, daemon=True).start()

    def _plug_in(self, address, device):
        self._ports[address] = os.open("/dev/net/tun", os.O_RDWR)
        fcntl.ioctl(self._ports[address], _MAKE_TUN, struct.pack("16sH22x", device.encode(), _BARE_PACKETS))
        if address != DESK:
            # It holds the namespace until this process ends.
            command = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
            self._holders[address] = holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            holder.stdout.readline()
            subprocess.run(["ip", "link", "set", device, "netns", str(holder.pid)], check=True)
        steps = f"link set lo up\naddress add {address}/24 dev {device}\nlink set {device} mtu 9000 up\n"
        subprocess.run([*self.on(address), "ip", "-batch", "-"], input=steps, text=True, check=True)

    def on(self, address):
        """The start of a command that runs on that computer."""
        return ["nsenter", "--net", "--target", str(self._holders[address].pid)] if address != DESK else []

    def set(self, one, other, line):
        self.lines[frozenset([one, other])] = line

    def unplug(self, address):
        for other in self._ports:
            self.set(address, other, CUT)

    def heal(self):
        self.lines = {}

    def _carry(self):
        under_way, order = [], count()
        while True:
            wait = max(0, under_way[0][0] - time.monotonic()) if under_way else None
            for port in select.select(list(self._ports.values()), [], [], wait)[0]:
                packet = os.read(port, 65536)
                sender, receiver = socket.inet_ntoa(packet[12:16]), socket.inet_ntoa(packet[16:20])
                line = self.lines.get(frozenset([sender, receiver]), Line())
                if receiver in self._ports and self._rng.random() >= line.loss:
                    heapq.heappush(under_way, (time.monotonic() + line.delay, next(order), receiver, packet))
            while under_way and under_way[0][0] <= time.monotonic():
                _, _, receiver, packet = heapq.heappop(under_way)
                with suppress(OSError):
                    os.write(self._ports[receiver], packet)
