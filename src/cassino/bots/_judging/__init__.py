"""How good a play is: the judgement that the players draw on."""
