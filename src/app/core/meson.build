app_sources += files(
  'job.c',
  'preferences.c',
  'session-steps.c',
  'session.c',
)
