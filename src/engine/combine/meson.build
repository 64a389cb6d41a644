engine_sources += files('folds.c')
