// Mistake: a room without a switch is skipped before its neighbours are looked at.
// Fails on: 2 3 / 1 1 2 2 / 1 1 1 2 / 2 2 2 1
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <vector>
using namespace std;
using Room = pair<int, int>;

vector<Room> around(Room room) {
    auto [x, y] = room;
    return {{x + 1, y}, {x - 1, y}, {x, y + 1}, {x, y - 1}};
}

int main() {
    int n, m;
    cin >> n >> m;
    map<Room, vector<Room>> switches;
    while (m--) {
        int x, y, a, b;
        cin >> x >> y >> a >> b;
        switches[{x, y}].push_back({a, b});
    }
    set<Room> lit{{1, 1}}, visited{{1, 1}};
    queue<Room> q;
    q.push({1, 1});
    while (!q.empty()) {
        Room room = q.front();
        q.pop();
        if (!switches.count(room)) continue;
        for (Room target : switches[room]) {
            if (!lit.insert(target).second) continue;
            for (Room near : around(target))
                if (visited.count(near) && visited.insert(target).second) q.push(target);
        }
        for (Room near : around(room))
            if (lit.count(near) && visited.insert(near).second) q.push(near);
    }
    cout << lit.size() << '\n';
}
