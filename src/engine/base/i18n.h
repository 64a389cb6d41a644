#pragma once

/* Adopts the user's locale and binds the translations. Call first in main(). */
void tutti_i18n_init(void);
