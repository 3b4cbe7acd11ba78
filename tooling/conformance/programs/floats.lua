-- Each result passes through the libc: its math, its formatting or its parsing of floats.
local function same(actual, expected)
  if actual ~= expected then
    print(("expected %s, got %s"):format(expected, actual))
    os.exit(1)
  end
end

same(tostring(0.1 + 0.2), "0.3")
same(("%.17g"):format(0.1 + 0.2), "0.30000000000000004")
same(("%5.2f|%e|%d"):format(math.pi, 1e100, 7), " 3.14|1.000000e+100|7")
same(("%a"):format(1.5), "0x1.8p+0")
same(tonumber("6.02e23"), 6.02e23)
same(tostring(2 ^ 0.5), "1.4142135623731")
same(tostring(2 ^ 53), "9.007199254741e+15")
same(("%.12f %.12f %.12f"):format(math.acos(0.5), math.asin(0.5), math.atan(1, -1)), "1.047197551197 0.523598775598 2.356194490192")
same(math.fmod(7.5, 2), 1.5)

local basel = 0
for n = 1, 1000 do basel = basel + 1 / n ^ 2 end
same(("%.10f"):format(basel), "1.6439345667")

local sines = {}
for n = 1, 50 do sines[n] = math.sin(n) end
table.sort(sines)
same(("%.6f %.6f"):format(sines[1], sines[50]), "-0.999990 0.999912")

same(os.date("!%Y-%m-%d %H:%M", 1e9), "2001-09-09 01:46")
same(os.time() > 1e9, true)

local file = io.tmpfile()
file:write(2.5, " ", 1e-3)
file:seek("set")
same(file:read("n") / file:read("n"), 2500.0)
print("floats work in " .. _VERSION)
