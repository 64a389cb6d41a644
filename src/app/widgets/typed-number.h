#pragma once

/* Reads a number as Tutti writes it, so a comma is only ever a thousands mark. NaN where `text` is
 * no number. */
double tutti_typed_number(const char *text);
