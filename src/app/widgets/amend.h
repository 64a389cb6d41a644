/* Mends every label, button, row and list of choices in the program, those inside GTK's and
 * libadwaita's own widgets too, as each is first shown. */
#pragma once

void tutti_amend_widgets(void);
