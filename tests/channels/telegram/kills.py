"""Kills the bot at random moments during a stream of requests, then audits the record."""

import random
import re
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import dataclass

from assistant.config import Config
from assistant.messages import Message, Sender
from assistant.souffleur import Souffleur
from tests.channels.telegram.bot_api.chats import Telegram
from tests.channels.telegram.bot_api.server import Server
from tests.channels.telegram.process import launch

GROUPS = 10
SECONDS_BETWEEN_REQUESTS = 0.02
FEWEST_SIDES = 1000  # Each request has a die of its own size, by which the record is searched.


@dataclass
class Trial:
    requests: int
    unanswered: int
    not_one_die: int  # Not exactly one roll in the record, or answers that differ.
    repeated: int  # The same answer twice: killed after Telegram took it, before we noted that.


def run(home, kills, seed=0):
    chance = random.Random(seed)
    telegram = Telegram()
    people = [telegram.person(f"Joueur {number}") for number in range(10 * GROUPS)]
    groups = [telegram.group(f"Table {n}", *people[n::GROUPS]) for n in range(GROUPS)]
    requests = []

    def stream(seconds):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            number = len(requests)
            group, dice = groups[number % GROUPS], f"3d{FEWEST_SIDES + number}"
            requests.append((group, dice, group.say(people[number % len(people)], f"/jet {dice}")))
            time.sleep(chance.uniform(0, 2 * SECONDS_BETWEEN_REQUESTS))

    with Server(telegram, flood_control=False) as server:
        server.start()
        for _ in range(kills):
            polls = server.methods.polls
            with launch(server, home, stderr=subprocess.DEVNULL) as process:
                try:
                    stream(0.1)  # A backlog for it to start on.
                    if chance.random() < 0.9:  # Or it dies while starting, which takes two polls.
                        telegram.until(lambda polls=polls: server.methods.polls > polls + 2, 60)
                    killer = threading.Timer(delay := chance.uniform(0, 0.6), process.kill)
                    killer.start()
                    stream(delay)
                    killer.join()
                finally:
                    process.kill()
        with launch(server, home, stderr=subprocess.DEVNULL) as process:
            try:  # A chat is answered in order, so its last answer closes the trial.
                for group, person in zip(groups, people, strict=False):
                    group.answer_to(group.say(person, "/aide"), 60)
            finally:
                process.terminate()
    return _audit(home, groups, requests)


def _audit(home, groups, requests):
    recorded = Counter()
    with closing(Souffleur(Config(home))) as souffleur:
        for group in groups:
            export = Message(f"telegram:{group.id}", Sender("audit", "Audit"), "exporte en CSV")
            for row in souffleur.answer(export).document.content.decode().splitlines():
                recorded.update(set(re.findall(r"3d\d+", row)))
    trial = Trial(len(requests), 0, 0, 0)
    for group, dice, message in requests:
        answers = [post.text for post in group.posts if post.quotes == message["message_id"]]
        trial.unanswered += not any(dice in answer for answer in answers)
        trial.not_one_die += recorded[dice] != 1 or len(set(answers)) > 1
        trial.repeated += len(answers) > 1
    return trial
