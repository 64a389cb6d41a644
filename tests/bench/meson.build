
foreach name : ['verdict-coverage', 'verdict-speed']
  executable(name, name + '.c', '../engine/inference/scenario.c',
    '../engine/inference/coverage.c',
    dependencies: support_dep,
    build_by_default: false,
  )
endforeach

executable('fit-driver', 'fit-driver.c', dependencies: engine_dep, build_by_default: false)
executable('validation-rates', 'validation-rates.c',
  dependencies: engine_dep,
  build_by_default: false,
)
executable('copy-driver', 'copy-driver.c', dependencies: present_dep, build_by_default: false)
executable('chart-driver', 'chart-driver.c', dependencies: charts_dep, build_by_default: false)
executable('diagnosis-speed', 'diagnosis-speed.c', dependencies: charts_dep, build_by_default: false)
executable('window-driver', 'window/driver.c', 'window/meter.c', 'window/user.c',
  dependencies: app_dep,
  build_by_default: false,
)
