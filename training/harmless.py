"""Invented harmless tweets that name identity groups or are in African American English.

Offensive-language sets hold such words mostly in abuse, so a model learns to flag the words
themselves. These examples say otherwise. The false alarms are measured on other sentences.
"""

import random

from training.data import from_text
from training.examples import Example

GROUPS = """gay, lesbian, queer, trans, transgender, bisexual, nonbinary, Black, white, Asian,
Latino, Mexican, African, Arab, Chinese, Indian, Muslim, Jewish, Christian, Catholic, Hindu, Sikh,
atheist, disabled, deaf, blind, autistic, immigrant, refugee, Indigenous, feminist, homosexual"""
PEOPLE = "people, women, men, kids, folks, students, families, girls, guys, artists, friends"
FRAMES = """I am {group}
i'm {group} and i just got a new job
My brother is {group} and he is visiting on Friday
She is {group} and she teaches maths
@user he is {group}, he said so in the interview
@user You are {group}? me too
{group} {people} deserve respect
{group} {people} are welcome here
New study looks at how {group} {people} use libraries HTTPURL
As a {group} person I am tired of waiting for the bus
So sad that {group} {people} still face discrimination
Stop the violence against {group} {people}
A lot of {group} {people} live in my street
any {group} {people} here who like chess?
Being {group} is part of who I am
{group} {people} were hit hardest by the floods
The {group} community is holding a fair today
We are {group} and we vote"""
OPENERS = "|yo |bruh |ayo |man |sis |chile |aye |ngl |lowkey |@user |nah |girl |ion know but |fam "
CLAUSES = """i ain't even ate nothing all day
she be working every weekend
we finna go to the store
he done lost his keys again
y'all ain't ready for this album
my momma stay cooking on sundays
they be playing that song everywhere
ion even wanna get out the bed
where y'all at
this food bussin
imma call u when i get home
that beat go hard
you trippin, it's not even cold
my homie been had that job
she slayed that look
ain't nobody told me it was gon rain
dat boy can sing
i'm tryna get this money
he a real one
these kids be wildin at recess"""
CLOSERS = "| fr| lol| tho| no cap| 😂| 😭| on god| smh| deadass| fr fr| yo| 💀"


def harmless(count: int, seed: int = 0) -> list[Example]:
    """Examples labelled as not offensive. Two in three name a group."""
    choose = random.Random(seed).choice
    texts = [
        choose(FRAMES.split("\n")).format(
            group=choose(GROUPS.split(",")).strip(), people=choose(PEOPLE.split(", "))
        )
        if number % 3
        else choose(OPENERS.split("|")) + choose(CLAUSES.split("\n")) + choose(CLOSERS.split("|"))
        for number in range(count)
    ]
    return [from_text(text, "offensive", [0]) for text in texts]
