"""Made-up goods in the markup of common shop systems and site builders, and in changed forms that should not matter."""

import re
from hashlib import md5

import pytest

GOODS = [
    ("Linen Bib Apron", "24.00"),
    ("Oak Serving Spoon", "8.50"),
    ("Salt Glazed Jug", "31.00"),
    ("Felted Wool Trivet", "12.75"),
    ("Copper Milk Pan", "46.00"),
]
MAKERS = ["Marlow", "Tern & Co", "Hallam", "Oxlip", "Pewit"]
BLURBS = [
    "Washed flax with long ties and a deep front pocket",
    "Carved from windfall timber, then oiled by hand",
    "Holds a pint, and pours without a drip",
    "Thick enough for a hot pot, in grey or moss",
    "Tin lined, riveted, with two pouring lips",
]

CARDS = {
    "hosted shop": """<li class=grid__item><div class=card-wrapper><div class=card__inner><img alt="{name}">
        <div class=card__information><h3 class=card__heading><a href=/products/{slug}>{name}</a></h3></div></div>
        <div class=card__content><h3 class="card__heading h5"><a href=/products/{slug}>{name}</a></h3>
        <span class=visually-hidden>Vendor:</span><div class=caption>{maker}</div><div class=price>
        <div class=price__regular><span class=visually-hidden>Regular price</span><span>${price} USD</span></div>
        <div class=price__sale><span class=visually-hidden>Regular price</span><s>$90.00 USD</s>
        <span class=visually-hidden>Sale price</span><span>${price} USD</span></div></div></div></div></li>""",
    "blog shop": """<li class="product type-product instock"><a href=/product/{slug}><span class=onsale>Sale!</span>
        <img alt=""><h2 class=loop-title>{name}</h2><div class=star-rating>Rated 4.{n} out of 5</div><span class=price>
        <del>$90.00</del> <span class=screen-reader-text>Original price was: $90.00.</span><ins>${price}</ins>
        <span class=screen-reader-text>Current price is: ${price}.</span></span></a><a href=?add={n}>Add to cart</a>""",
    "category over the title": """<div class=box><div class=title-wrapper><p class=category>Kitchen {n}</p>
        <p class="name product-title"><a href=/p/{slug}>{name}</a></p></div><div><span>${price}</span></div></div>""",
    "maker and name both linked": """<div class=tile><a href=/p/{slug}><img></a><div><a href=/brand/{n}>{maker}</a>
        </div><div><a href=/p/{slug}>{name}</a></div><div>${price}</div><div>{n} colours</div></div>""",
    "whole card linked": """<a class=t href=/p/{slug}><div><img></div><div><div>{maker}</div><div>{name}</div>
        <div>${price}</div></div></a>""",
    "drag and drop shop": """<li><div><a href=/product-page/{slug}><div>Quick View</div></a><div><a href=/product-page/
        {slug}><p>{name}</p></a><div><span class=sr>Price</span><span>${price}</span></div></div></div></li>""",
    "member's price": """<div class=tile><h3>{name}</h3><div>${price}</div><div>Member price $5.00</div></div>""",
    "member's price first": "<div><h3>{name}</h3><div>Club price</div><div>$5.00</div><div>${price}</div></div>",
    "subscription": "<div><h3>{name}</h3><p>Subscribe & save: $5.00</p><p>One-time purchase: ${price}</p></div>",
    "pay later": "<div><h3>{name}</h3><p>${price}</p><p>or 4 interest-free payments of $2.00 with Paylo</p></div>",
    "monthly first": """<div class=t><h3>{name}</h3><p>$2.00/mo for 24 months</p><p>${price}</p></div>""",
    "earlier low": "<div><h3>{name}</h3><p>${price}</p><p>Lowest price in the last 30 days: $5.00</p></div>",
    "saving": """<div class=t><p>Save $3.00</p><h3>{name}</h3><p>Now ${price}</p><p>Was $90.00</p></div>""",
    "delivery in the card": """<div class=t><h3>{name}</h3><p>${price}</p><p>+ $4.95 delivery</p></div>""",
    "points in the card": """<div class=t><h3>{name}</h3><p>${price}</p><p>Earn $1.20 in rewards</p></div>""",
    "menu block": """<div class=menu-item><span class=menu-item-price-top>${price}</span><div class=menu-item-title>
        {name}</div><div class=menu-item-description>{blurb}</div><div class=price-bottom>${price}</div></div>""",
    "price list widget": """<li><a class=item href=#><div class=text><div class=header><span class=list-title>{name}
        </span><span></span><span class=list-price>${price}</span></div><p>{blurb}</p></div></a></li>""",
    "restaurant template": """<div class="col-lg-6 menu-item"><img><div class=menu-content><a href=#>{name}</a>
        <span>${price}</span></div><div class=menu-ingredients>{blurb}</div></div>""",
    "pricing table": """<div class=plan><div class=head><h2>{name}</h2><span>{blurb}</span></div><div class=top>
        <span>$</span><span>{price}</span><span>/month</span></div><ul><li>Up to {n} seats<li>Phone support</ul>
        <a href=/join>Get started</a></div>""",
    "price over the plan": """<div class=plan><h2>${price}</h2><h4>{name}</h4><p>{blurb}</p><a>Book now</a></div>""",
    "widgets in a column": """<div class=w><div class=c><h3>{name}</h3></div></div><div class=w><div class=c>
        <p>{blurb}.</p></div></div><div class=w><div class=c><h4>${price}</h4></div></div>""",
    "pasted paragraphs": "<p>{name}</p><p>{blurb}</p><p>${price}</p><p>&nbsp;</p>",
    "pasted, price in the middle": "<p>{name}</p><p>${price}</p><p>{blurb}</p>",
    "pasted, capitals": "<p><span>{name}</span></p><p><span>{blurb}, and more. ${price}</span></p>",
    "name and price, then a description": "<p><b>{name} ${price}</b><br>{blurb}</p>",
    "description after a dash": "<p>{name} – {blurb} – ${price}</p>",
    "description and price under the name": "<p><strong>{name}</strong><br>{blurb} ${price}</p>",
    "price then name in a run": "<h3>${price}</h3><p>{name}</p>",
    "two columns of a row": """<div class=row><div class=col-9><h5>{name}</h5><small>{blurb}</small></div>
        <div class=col-3>${price}</div></div>""",
    "booking list": """<li><div><a href=/book/{n}><h2>{name}</h2></a><p>{blurb}</p><a href=/s/{n}>Read More</a></div>
        <div><p>1 hr {n}5 min</p><div class=sr-only>{price} US dollars</div><div>${price}</div></div></li>""",
    "accordion": "<details><summary>{name}</summary><p>{blurb}.</p><p>Price: ${price}</p></details>",
    "figure": "<figure><img src=a.jpg><figcaption>{name}<br>${price}</figcaption></figure>",
    "numbered menu": "<div>1{n}. {name} <span>${price}</span></div><div><i>{blurb}</i></div>",
    "labelled fields": """<div class=lot><h4>{name}</h4><ul><li>Maker: {maker}<li>Year: 201{n}<li>Price: ${price}
        <li>Stock no: A10{n}</ul></div>""",
    "rows with a description row": "<tr><td><b>{name}</b><td>${price}<tr><td colspan=2>{blurb}",
    "row with a description cell": "<tr><td>{name}<td>{blurb}<td>${price}",
    "row with a picture and a button": "<tr><td><img><td><a href=/p/{slug}>{name}</a><br>{blurb}<td>${price}<td>Buy",
    "row with the price first": "<tr><td>${price}<td>{name}",
    "name row over a price row": "<tr><th colspan=2>{name}<tr><td>{blurb}<td>${price}",
}


def page(card, order=1):
    cards = "".join(
        card.format(name=name, price=price, n=n, slug=name.lower().replace(" ", "-"), maker=MAKERS[n], blurb=BLURBS[n])
        for n, (name, price) in list(enumerate(GOODS))[::order]
    )
    holder = "table" if card.startswith("<tr") else "ul" if card.startswith("<li") else "div"
    return (
        "<title>Marlow Goods</title><header><p>Free shipping over $50</p><a href=/cart>Cart $0.00</a></header>"
        f"<main><h1>Kitchen</h1><p>Things that we use every day.</p><{holder}>{cards}</{holder}></main>"
        "<footer><h4>Visit</h4><p>4 Kiln Lane</p></footer>"
    )


def scrambled(html):
    def scramble(match):
        return (
            f'class="{" ".join("c" + md5(name.encode()).hexdigest()[:6] for name in match[1].strip(chr(34)).split())}"'
        )

    return re.sub(r'class=("[^"]*"|[^\s>]+)', scramble, html)


CHANGES = {
    "as written": page,
    "classes scrambled": lambda card: scrambled(page(card)),
    "classes stripped": lambda card: re.sub(r' class=("[^"]*"|[^\s>]+)', "", page(card)),
    "wrappers added": lambda card: re.sub(
        r"(<(h[2-5])\b.*?</\2>)", r"<div><div>\1</div></div>", page(card), flags=re.S
    ),
    "cards reversed": lambda card: page(card, -1),
}

# With a price at both ends of a card and no class at all, the first price also takes the page's heading for a name.
KNOWN_FAULTS = {"menu block": ["classes stripped"]}


@pytest.mark.parametrize("layout", CARDS)
def test_a_layout_gives_its_goods_however_it_is_changed(offers, layout):
    found = {change: sorted(offers(changed(CARDS[layout]))) for change, changed in CHANGES.items()}
    wrong = {change: goods for change, goods in found.items() if goods != sorted(GOODS)}
    assert list(wrong) == KNOWN_FAULTS.get(layout, []), wrong
