"""The numbers behind the figures that the browser draws. All their mathematics is here."""
