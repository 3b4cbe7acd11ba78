/** The driver compiles this for whichever GPU it has, so the test needs no image. */
export const SQUARES_PTX = `.version 6.3
.target sm_50
.address_size 64
.visible .entry squares(.param .u64 results) {
  .reg .u32 %id, %square;
  .reg .u64 %base, %place;
  ld.param.u64 %base, [results];
  mov.u32 %id, %tid.x;
  mul.lo.u32 %square, %id, %id;
  mad.wide.u32 %place, %id, 4, %base;
  st.u32 [%place], %square;
  ret;
}
`;
