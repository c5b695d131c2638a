<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
  xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"
  xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0"
  xmlns:style="urn:oasis:names:tc:opendocument:xmlns:style:1.0"
  xmlns:fo="urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0">
<office:automatic-styles>
  <style:style style:name="T1"><style:text-properties fo:font-style="italic"/></style:style>
  <text:list-style style:name="L1"><text:list-level-style-number style:num-format="1"/></text:list-style>
</office:automatic-styles>
<office:body><office:text>
  <text:h text:outline-level="1">The Crossing</text:h>
  <text:p>The ferry left at <text:span text:style-name="T1">dawn</text:span>.<text:note>
    <text:note-citation>1</text:note-citation>
    <text:note-body><text:p>It was late.</text:p></text:note-body></text:note></text:p>
  <text:list text:style-name="L1">
    <text:list-item><text:p>Cast off.</text:p></text:list-item>
    <text:list-item><text:p>Row.</text:p></text:list-item>
  </text:list>
  <text:h text:outline-level="1">The Landing</text:h>
  <table:table>
    <table:table-row>
      <table:table-cell><text:p>Cargo</text:p></table:table-cell>
      <table:table-cell><text:p>Weight</text:p></table:table-cell>
    </table:table-row>
    <table:table-row>
      <table:table-cell><text:p>Salt</text:p></table:table-cell>
      <table:table-cell><text:p>40</text:p></table:table-cell>
    </table:table-row>
  </table:table>
</office:text></office:body>
</office:document-content>
