"""MAIt as Pedralho (2011) has it in chapter 3: blocks (3.3), their pattern (3.4) and their values (3.5)."""
