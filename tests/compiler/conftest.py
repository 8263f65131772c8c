"""Fixtures that several test files share."""

import threading

import pytest


@pytest.fixture
def serve():
    """Starts playgrounds on free loopback ports, and stops them after the test."""
    from morphc.play import Playground

    started = []

    def start(*sources, **settings):
        started.append(playground := Playground(sources, 0, **settings))
        threading.Thread(target=playground.serve_forever, args=[0.02], daemon=True).start()
        return playground

    yield start
    for playground in started:
        playground.shutdown()
        playground.server_close()
