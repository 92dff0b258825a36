"""Show a refusal in Swedish, which an install can only do if it has the catalogues."""

import cassino


def refusal():
    try:
        cassino.apply(cassino.position(["9H", "2C"], "4C"), "9S")
    except cassino.IllegalMoveError as error:
        return str(error)


english = refusal()
with cassino.language("sv"):
    swedish = refusal()
assert english == "You do not hold 9S.", english
assert swedish.startswith("Du "), swedish
print("In Swedish:", swedish)

for code in cassino.LANGUAGES:
    with cassino.language(code):
        assert (refusal() == english) == (code == "en"), code
