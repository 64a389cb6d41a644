# Always compiled, so that they are linted and cannot fall behind the engine.
foreach name : ['table', 'outputs', 'project', 'booster']
  build_target('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    target_type: get_option('fuzz') ? 'executable' : 'static_library',
    dependencies: present_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach

build_target('fuzz-formats', 'fuzz-formats.c', '../engine/table/packing.c', '../engine/table/reading.c',
  target_type: get_option('fuzz') ? 'executable' : 'static_library',
  dependencies: [support_dep, codec_deps],
  link_args: '-fsanitize=fuzzer',
  link_depends: codecs_lib,
)
