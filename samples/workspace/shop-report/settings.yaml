workbook: ../sales/sales.xlsx
currency: EUR
