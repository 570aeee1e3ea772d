from collections import Counter

from openpyxl import load_workbook


def revenue_by_region(path):
    header, *rows = load_workbook(path, read_only=True)["Orders"].values
    totals = Counter()
    for row in rows:
        order = dict(zip(header, row))
        totals[order["region"]] += order["revenue"]
    return dict(totals.most_common())
