"""Runs goldpair in a pseudo-terminal."""
import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios

FRAME_END = re.compile(rb"\x1b\[\?25[lh]$")


class Terminal:
    def __init__(self, *command, size=(140, 40)):
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(command, stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
                                        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)

    def read(self, seconds):
        """What it has written, or nothing if it stays silent for so long or has ended."""
        try:
            return os.read(self.master, 1 << 18) if select.select([self.master], [], [], seconds)[0] else b""
        except OSError:
            return b""

    def frame(self):
        drawn = b""
        while not FRAME_END.search(drawn[-20:]):
            more = self.read(120)
            assert more, drawn
            drawn += more
        return drawn

    def press(self, keys):
        os.write(self.master, keys.encode())

    def until_pair(self):
        """Dismisses introductions. A second one does not draw its unchanged hints again."""
        is_introducing = False
        while "↔".encode() not in (drawn := self.frame()):
            if is_introducing := is_introducing or b"continue" in drawn:
                self.press("\r")
        return drawn

    def close(self, status=0):
        self.process.terminate()
        while self.read(5):
            pass
        os.close(self.master)
        if self.process.wait() != status:
            raise subprocess.CalledProcessError(self.process.returncode, self.process.args)
