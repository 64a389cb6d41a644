engine_sources += files(
  'bagging-mix.c',
  'bagging.c',
  'bayes-model.c',
  'bayes.c',
  'encoder-store.c',
  'encoder.c',
  'generated/feature-boost.c',
  'generated/features.c',
  'generated/formulas.c',
  'generated/pilot.c',
  'generated/statistics.c',
  'held-out.c',
  'hessian.c',
  'jobs.c',
  'lbfgs.c',
  'learner.c',
  'learners.c',
  'linear-model.c',
  'linear-terms.c',
  'linear.c',
  'log-model.c',
  'network/descent.c',
  'network/inputs.c',
  'network/layers.c',
  'network/model.c',
  'network/network.c',
  'outcomes.c',
  'presets.c',
  'recipe-store.c',
  'recipe.c',
  'stored-model.c',
  'svm-kernel.c',
  'svm-model.c',
  'svm-platt.c',
  'svm-sample.c',
  'svm-solve.c',
  'svm-table.c',
  'svm.c',
  'titles.c',
)

# The system's LAPACK is often a threaded OpenBLAS, which starts threads in every process that loads
# it and rounds differently from one processor to the next. Only a small Cholesky factorisation is
# needed, so the reference routines are linked in wherever Debian's archives of them are found.
multiarch = '/usr/lib' / run_command(cc.cmd_array(), '-print-multiarch', check: false).stdout().strip()
reference_lapack = []
foreach name : ['lapacke', 'lapack', 'blas']
  archive = multiarch / (name == 'lapacke' ? '' : name) / 'lib@0@.a'.format(name)
  if import('fs').is_file(archive)
    reference_lapack += archive
  endif
endforeach

engine_private_deps += [
  cc.find_library('svm', has_headers: 'libsvm/svm.h'),
  reference_lapack.length() == 3 ? declare_dependency(link_args: reference_lapack + '-Wl,--exclude-libs,ALL')
                                 : dependency('lapacke'),
]
