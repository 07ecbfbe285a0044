% Background knowledge for the demo: what the sites do not say.

% The freight from each town to us.
frete('MIDWAY CITY', 30.00).
frete('PASADENA', 27.50).

% The distance to each town in km, and what driving one km costs.
distancia('MIDWAY CITY', 110.00).
distancia('PASADENA', 18.00).
custoKm(0.85).
