app_sources += files(
  'lesson.c',
  'lessons.c',
  'mean-lesson.c',
  'number-field.c',
  'voters-lesson.c',
  'votes-lesson.c',
  'worksheet.c',
)
ui_files += [
  'lesson.ui',
  'lessons.ui',
]
