"""The socket that the app listens on."""

import socket

from lifesent.cli.serve import _listen


def test_a_connection_sends_each_part_of_an_answer_at_once():
    with _listen("127.0.0.1", 0) as listening, socket.create_connection(listening.getsockname()):
        connection, _ = listening.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
