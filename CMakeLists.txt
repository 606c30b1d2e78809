cmake_minimum_required(VERSION 3.21)
project(ddz LANGUAGES C)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(Cython MODULE REQUIRED)
include(UseCython)

option(DDZ_CHECKS "Build with bounds checks and assertions" OFF)
option(DDZ_SCALAR "Build plain loops in place of the vector instructions" OFF)
option(DDZ_TRAINING "Also build the modules that train the evaluator and the bot" OFF)
set(DDZ_UNOPTIMIZED "^$" CACHE STRING "A regular expression for modules to build at -O0, by their paths in src/ddz_core")

set(CORE "${PROJECT_SOURCE_DIR}/src/ddz_core")

# Directives are given here because a file's own don't reach code inlined from a .pxd.
set(DIRECTIVES "cdivision=True,wraparound=False,initializedcheck=False,auto_pickle=False")
if(NOT DDZ_CHECKS)
  string(APPEND DIRECTIVES ",boundscheck=False")
  add_compile_definitions(CYTHON_WITHOUT_ASSERTIONS)
endif()

if(DDZ_SCALAR)
  add_compile_definitions(DDZ_SCALAR)
endif()

# For any other target than x86-64 alone, the AVX2 modules are second plain builds.
include(CheckCSourceCompiles)
check_c_source_compiles([[
  #if !(defined(__x86_64__) || defined(_M_X64)) || defined(_M_ARM64EC)
  #error
  #endif
  int main(void) { return 0; }
]] IS_X86_64)
if(IS_X86_64 AND MSVC)  # clang-cl too
  set(AVX2_FLAGS /arch:AVX2)
elseif(IS_X86_64)
  set(AVX2_FLAGS -mavx2 -mbmi -mbmi2 -mpopcnt)
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # There GCC spills 32-byte vectors to a stack that it aligns only to 16. This needs binutils 2.38.
    list(APPEND AVX2_FLAGS -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# A fused multiply-add rounds differently, and the bots must make the same moves on every CPU. MSVC doesn't fuse.
if(NOT MSVC)
  set(CORE_FLAGS -ffp-contract=off)
elseif(CMAKE_C_COMPILER_ID STREQUAL "Clang")
  set(CORE_FLAGS /clang:-ffp-contract=off)
else()
  set(CORE_FLAGS /utf-8)  # or it reads the sources in the system's code page
endif()

# Builds the extension of one .pyx file, and installs it in that folder of the wheel. The target is named after the
# file's stem, so no two modules may share one. Any further arguments are flags for the compiler.
function(add_module file folder)
  cmake_path(GET file STEM name)
  cython_transpile("${file}" LANGUAGE C OUTPUT_VARIABLE source
    CYTHON_ARGS -3 -I "${PROJECT_SOURCE_DIR}/src" -X "${DIRECTIVES}")
  python_add_library(${name} MODULE "${source}" WITH_SOABI)
  target_include_directories(${name} PRIVATE "${CORE}")
  target_compile_options(${name} PRIVATE ${ARGN})
  if(name MATCHES "_avx2$")
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS})
  endif()
  install(TARGETS ${name} DESTINATION ${folder})
endfunction()

file(GLOB_RECURSE modules RELATIVE "${CORE}" CONFIGURE_DEPENDS "${CORE}/*.pyx")
foreach(module IN LISTS modules)
  cmake_path(GET module PARENT_PATH layer)
  set(flags ${CORE_FLAGS})
  if(module MATCHES "${DDZ_UNOPTIMIZED}")
    list(APPEND flags -O0)
  endif()
  add_module("${CORE}/${module}" "ddz_core/${layer}" ${flags})
endforeach()

if(DDZ_TRAINING)
  foreach(name selfplay learner bot_selfplay bot_learner)
    add_module("${PROJECT_SOURCE_DIR}/training/${name}.pyx" ddz_training)
    target_compile_options(${name} PRIVATE ${AVX2_FLAGS} -mfma -ffast-math)
  endforeach()
endif()
