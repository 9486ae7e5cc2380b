"""How often a roster that is not Unicode comes through with every name right."""

from collections import Counter
from random import Random

from rules.kit.rosters.readers.base import decode

WESTERN = {"Windows, Western": "cp1252", "Mac, Western": "mac-roman"}
CENTRAL = {"Windows, Central European": "cp1250"}
OTHER = "Windows: Russian, Turkish, Greek, Japanese"
NAMES = (
    (WESTERN, "Zoë Chloë Renée André Björn Siân O’Neil Señor Café “Mad” Günther José Noël"),
    (WESTERN, "Begoña Núñez Muñoz Iñigo Ramón Jesús María Ángel Piraña Munición Escorpión Tío"),
    (WESTERN, "Hélène François Gaëlle Benoît Jérôme Épée Cécile Thérèse Maëlys Écorcheur"),
    (WESTERN, "Jürgen Müller Götz Jäger Groß Käthe Schütze Rüdiger Wölfin Späher"),
    (WESTERN, "Åke Björn Märta Søren Håkan Jørgen Ægir Gösta"),
    (WESTERN, "João Conceição Simão Inês Falcão Luís Antônio"),
    (CENTRAL, "Michał Żuk Wiesława Łukasz Grażyna Paweł Wąż Śruba Zając Bożena"),
    (CENTRAL, "Jiří Šárka Dvořák Čeněk Růžena Žofie Tomáš Vojtěch"),
    (CENTRAL, "Győző Erzsébet Lőrinc Szűcs Gergő Ödön"),
    ({OTHER: "cp1251"}, "Старый Охотник Механик Главарь Разведчик Иван"),
    ({OTHER: "cp1254"}, "Çağrı Şule Gökhan Işık Doğan"),
    ({OTHER: "cp1253"}, "Νίκος Ελένη Λύκος Γιώργος"),
    ({OTHER: "cp932"}, "さくら 太郎 影丸 ケン"),
)
PLAIN = ("Boss", "Grunt", "Scrapper", "Magpie", "Nettle", "Crowbar", "Moth", "Latch", "Juno", "Vesper")
GEAR = ("Pistol", "Club", "Shotgun + Knife", "Axe", "Rifle", "Chain")
FILES_EACH = 40


def roster(names: list[str], chance: Random) -> str:
    lines, accented = chance.randint(6, 15), chance.randint(1, min(6, len(names)))
    chosen = chance.sample(
        [*chance.sample(names, accented), *chance.choices(PLAIN, k=lines - accented)], lines
    )
    rows = [
        ("Name", "Gear", "Cost"),
        *((name, chance.choice(GEAR), str(chance.randint(2, 20) * 5)) for name in chosen),
    ]
    separator = chance.choice(",;")
    return "".join(f"{separator.join(row)}\r\n" for row in rows)


def main() -> None:
    chance, files, right = Random(1), Counter[str](), Counter[str]()
    for ways, names in NAMES:
        for way, encoding in ways.items():
            for text in (roster(names.split(), chance) for _ in range(FILES_EACH)):
                files[way] += 1
                right[way] += decode(text.encode(encoding))[0] == text
    for way, count in files.items():
        print(f"| {way} | {count} | {right[way]} |")


if __name__ == "__main__":
    main()
