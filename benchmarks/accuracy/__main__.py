"""Scores mining on folders of labelled sites, and fits the weights of the signs. docs/figures.md gives the format."""

import argparse
import sys
from pathlib import Path

from fitting import Trial
from labels import read_folder
from scoring import is_checked, judge, summed

from minerador.errors import MineradorError
from minerador.extract.mining import mine_site
from minerador.fields.weights import table_path
from minerador.record.loading import load_ontology
from minerador.record.plain import to_dict


def score(sites, ontology, arguments):
    verdicts = {}
    for site, labels in sites:
        record = to_dict(mine_site(site, ontology, only=arguments.fields), ontology)
        for field in ontology.fields:
            if is_checked(labels, field.name) and field.name in (arguments.fields or record):
                verdict = judge(field, record[field.name], labels)
                verdicts.setdefault(field, []).append(verdict)
                if arguments.errors and (verdict.wrong or verdict.missed):
                    print(f"{site.name} {field.name}: wrong {verdict.wrong} missed {verdict.missed}", file=sys.stderr)
    print(f"{'field':20}{'sites':>6}{'precision':>11}{'recall':>8}{'F1':>7}")
    for field, judged in verdicts.items():
        precision, recall, f1 = summed(judged)
        print(f"{field.name:20}{len(judged):6}{precision:11.3f}{recall:8.3f}{f1:7.3f}")


def fit(sites, ontology, arguments):
    for trial in _trials(sites, ontology, arguments):
        today, fitted = trial.today(), trial.cross_validated()
        print(f"{trial.table}: today {today}; fitted, on sites left out {fitted}")
        if fitted.is_better_than(today):
            print(f"  written to {trial.write()}" if arguments.write else "  a gain: --write keeps it")


def signs(sites, ontology, arguments):
    for trial in _trials(sites, ontology, arguments):
        today = trial.today()
        print(f"{trial.table}: {today}")
        for sign, seen, without in trial.ablations():
            verdict = "not seen" if not seen else "" if today.is_better_than(without) else "earns nothing"
            print(f"  {sign:32}{seen:6} seen; without it {without}  {verdict}")


def _trials(sites, ontology, arguments):
    sites, by_table = list(sites), {}
    for field in ontology.fields:
        table = next((name for name in (field.name, field.extractor) if name and table_path(name).is_file()), None)
        wanted = field.name in (arguments.fields or [field.name])
        if table and wanted and any(is_checked(labels, field.name) for _, labels in sites):
            by_table.setdefault(table, []).append(field)
    return (Trial(table, fields, sites, ontology) for table, fields in by_table.items())


def main():
    parser = argparse.ArgumentParser(prog="python benchmarks/accuracy", description=__doc__)
    parser.add_argument("job", choices=["score", "fit", "signs"])
    parser.add_argument("folders", nargs="+", type=Path, help="each with gold.jsonl and a subfolder for each site")
    parser.add_argument("--fields", type=lambda names: names.split(","), help="only these, as in name,phones")
    parser.add_argument("--errors", action="store_true", help="score: list what was wrong or missed")
    parser.add_argument("--write", action="store_true", help="fit: keep weights that gain in cross-validation")
    arguments = parser.parse_args()
    ontology = load_ontology()
    try:
        for name in arguments.fields or ():
            ontology.field(name)
        sites = (labelled for folder in arguments.folders for labelled in read_folder(folder))
        {"score": score, "fit": fit, "signs": signs}[arguments.job](sites, ontology, arguments)
    except (MineradorError, OSError) as error:
        sys.exit(f"error: {error}")


main()
