<container><rootfiles><rootfile full-path="package.opf"/></rootfiles></container>
