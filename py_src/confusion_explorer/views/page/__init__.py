"""The sections of the page: blocks, with the controls, paging and search that only the page has."""
