"""How well documents are classified, beside scikit-learn's own pipelines.

    python tests/bench/classification.py tr all.tsv.gz --columns fold,label,text
    python tests/bench/classification.py en train.tsv.gz test.tsv.gz --columns label,text \
        --separator ,

One file is cross-validated by its `fold` column. Of two, the second is held out. The peers have
scikit-learn's defaults, but for the casing of the language and the SVM's sublinear counts.
"""

import argparse
import re
from functools import cache

import numpy as np
import Stemmer
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

import fstlib
from fstlib.classification import Classifier, Settings, cross_validate, evaluate, labelled, train
from fstlib.classification.evaluation import scored
from fstlib.documents import read_documents

OURS = {
    "Naive Bayes": Settings(),
    "Linear": Settings("linear"),
    "Naive Bayes, `--terms lemmas`": Settings(terms="lemmas"),
    "Naive Bayes, `--terms words`": Settings(terms="words"),
    "Naive Bayes, `--focus 0`": Settings(focus=0),
    "Linear, `--blend 0`": Settings("linear", blend=0),
    "Linear, `--terms lemmas`": Settings("linear", "lemmas"),
    "Linear, `--terms words`": Settings("linear", "words"),
}


def peer(vectorizer, learner, tokens, splits):
    """Each document's right and given labels. Like ours, it always gives at least one."""
    for known, held in splits:
        texts, asked = ([tokens(each.text) for each in part] for part in (known, held))
        if all(len(each.labels) == 1 for each in known):
            model = make_pipeline(vectorizer, learner).fit(texts, [e.labels[0] for e in known])
            given = [{label} for label in model.predict(asked)]
        else:
            labels = MultiLabelBinarizer()
            model = make_pipeline(vectorizer, OneVsRestClassifier(learner))
            model.fit(texts, labels.fit_transform([each.labels for each in known]))
            margins = hasattr(model, "decision_function")
            scores = model.decision_function(asked) if margins else model.predict_proba(asked) - 0.5
            given = [{*labels.classes_[s > 0], labels.classes_[np.argmax(s)]} for s in scores]
        yield from zip((each.label_set for each in held), given, strict=True)


def show(name, report):
    overall, mean, *_ = report
    print(f"| {name} | {overall['accuracy']} | {overall['f1']} | {mean['f1']} |", flush=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("grammar")
    parser.add_argument("training")
    parser.add_argument("test", nargs="?")
    parser.add_argument("--columns", required=True)
    parser.add_argument("--separator")
    given = parser.parse_args()
    grammar = fstlib.load(given.grammar)

    def read(path):
        documents = read_documents(path, columns=given.columns.split(","))
        fold = None if given.test else "fold"
        return list(labelled(documents, separator=given.separator, fold_column=fold))

    known = read(given.training)
    splits = [
        ([e for e in known if e.fold != fold], [e for e in known if e.fold == fold])
        for fold in sorted({each.fold for each in known})
    ]
    if given.test:
        splits = [(known, read(given.test))]

    print("| Classifier | Accuracy | Micro F1 | Macro F1 |\n|---|---|---|---|")
    for name, settings in OURS.items():
        if given.test:
            show(name, evaluate(Classifier(grammar, train(grammar, known, settings)), splits[0][1]))
        else:
            show(name, cross_validate(grammar, known, settings))

    snowball = Stemmer.Stemmer(grammar.facts.language)
    words = cache(lambda text: re.findall(r"\w\w+", grammar.facts.lower(text)))
    stems = cache(lambda text: snowball.stemWords(words(text)))
    counts, tfidf = (
        CountVectorizer(analyzer=list),
        TfidfVectorizer(analyzer=list, sublinear_tf=True),
    )
    show("Naive Bayes on counts of words", scored(peer(counts, MultinomialNB(), words, splits)))
    show("The same with alpha 0.1", scored(peer(counts, MultinomialNB(alpha=0.1), words, splits)))
    show("SVM on Snowball's stems", scored(peer(tfidf, LinearSVC(random_state=0), stems, splits)))


if __name__ == "__main__":
    main()
