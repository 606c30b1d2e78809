cmake_minimum_required(VERSION 3.21)
project(ddz LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Cython MODULE REQUIRED)
include(UseCython)

option(DDZ_CHECKS "Build with bounds checks and assertions" OFF)
option(DDZ_TRAINING "Also build the modules that train the evaluator" OFF)

set(CORE "${PROJECT_SOURCE_DIR}/src/ddz_core")

# Directives are given here because a file's own don't reach code inlined from a .pxd.
set(DIRECTIVES "cdivision=True,wraparound=False,initializedcheck=False,auto_pickle=False")
if(NOT DDZ_CHECKS)
  string(APPEND DIRECTIVES ",boundscheck=False")
  add_compile_definitions(CYTHON_WITHOUT_ASSERTIONS)
endif()

# Where the compiler lacks these flags, the AVX2 modules are second plain builds, which nothing imports.
include(CheckCCompilerFlag)
check_c_compiler_flag("-Werror -mavx2" HAS_AVX2_FLAGS)
if(HAS_AVX2_FLAGS)
  set(AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
endif()

# Builds the extension of one .pyx file, and installs it in that folder of the wheel. The target is named after the
# file's stem, so no two modules may share one.
function(add_module file folder)
  cmake_path(GET file STEM name)
  cython_transpile("${file}" LANGUAGE C OUTPUT_VARIABLE source
    CYTHON_ARGS -3 -I "${PROJECT_SOURCE_DIR}/src" -X "${DIRECTIVES}")
  python_add_library(${name} MODULE "${source}" WITH_SOABI)
  target_include_directories(${name} PRIVATE "${CORE}")
  if(name MATCHES "_avx2$")
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS})
  endif()
  install(TARGETS ${name} DESTINATION ${folder})
endfunction()

file(GLOB_RECURSE modules RELATIVE "${CORE}" CONFIGURE_DEPENDS "${CORE}/*.pyx")
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH layer)
  add_module("${CORE}/${module}" "ddz_core/${layer}")
endforeach()

if(DDZ_TRAINING)
  foreach(name selfplay learner)
    add_module("${PROJECT_SOURCE_DIR}/training/${name}.pyx" ddz_training)
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS} -mfma -ffast-math)
  endforeach()
endif()
