"""Each layout turns a scene, a solution or a sweep into marks on a sheet."""
