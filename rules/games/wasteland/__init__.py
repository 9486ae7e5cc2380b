"""The post-apocalyptic map campaign. Modules are named as the book names things."""
