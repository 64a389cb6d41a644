app_sources += files(
  'five-rows-lesson.c',
  'lesson.c',
  'lessons.c',
  'mean-lesson.c',
  'number-field.c',
  'voters-lesson.c',
  'votes-lesson.c',
  'worksheet.c',
  'playground-lesson.c',
)
ui_files += [
  'lesson.ui',
  'lessons.ui',
]
