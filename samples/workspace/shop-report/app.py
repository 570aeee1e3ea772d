"""Prints each region's revenue."""
from rich.console import Console

from settings import load_settings
from totals import revenue_by_region


def main():
    settings = load_settings()
    console = Console()
    for region, revenue in revenue_by_region(settings["workbook"]).items():
        console.print(f"{region:<8}{revenue:>12,.2f} {settings['currency']}")


if __name__ == "__main__":
    main()
