engine_sources += files('member.c')
