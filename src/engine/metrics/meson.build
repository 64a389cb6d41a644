engine_sources += files('target.c')
