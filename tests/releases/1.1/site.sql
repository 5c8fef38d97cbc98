BEGIN TRANSACTION;
CREATE TABLE admin_actions (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	at_ms BIGINT NOT NULL, 
	actor TEXT, 
	action VARCHAR(64) NOT NULL, 
	subject TEXT NOT NULL, 
	detail TEXT NOT NULL
);
INSERT INTO "admin_actions" VALUES(1,1798215349463,NULL,'added the wall','library','');
INSERT INTO "admin_actions" VALUES(2,1798215350179,NULL,'promoted','Ada','');
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0010');
CREATE TABLE bests (
	player_id INTEGER NOT NULL, 
	board VARCHAR(96) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, 
	minus_score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	CONSTRAINT pk_bests PRIMARY KEY (player_id, board), 
	CONSTRAINT fk_bests_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_bests_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
INSERT INTO "bests" VALUES(1,'all/simon/strict','jm6ffwwaryk2uksf',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/strict','jm6ffwwaryk2uksf',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/strict','jm6ffwwaryk2uksf',-3,0,0,1772625601800);
INSERT INTO "bests" VALUES(1,'all/keybeats/lives','srvmcuva5xeyhcad',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/keybeats/lives','srvmcuva5xeyhcad',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/keybeats/lives','srvmcuva5xeyhcad',-60,0,0,1772625603600);
INSERT INTO "bests" VALUES(1,'all/blinks/duel','v9h8687augk99frc',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/blinks/duel','v9h8687augk99frc',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/blinks/duel','v9h8687augk99frc',-4,0,0,1772625612220);
INSERT INTO "bests" VALUES(1,'all/tiles/easy','bk42wwfzzpjb9rt2',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/tiles/easy','bk42wwfzzpjb9rt2',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/tiles/easy','bk42wwfzzpjb9rt2',-10000,22,1100,1772625622140);
INSERT INTO "bests" VALUES(1,'all/pipes/small','84f9pruatyrgr2rh',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/pipes/small','84f9pruatyrgr2rh',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/pipes/small','84f9pruatyrgr2rh',-10000,9,450,1772625622590);
INSERT INTO "bests" VALUES(1,'all/4096/full-board','8wmb52jjb4xpuj6s',-104,33,1650,1772625624240);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/4096/full-board','8wmb52jjb4xpuj6s',-104,33,1650,1772625624240);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/4096/full-board','8wmb52jjb4xpuj6s',-104,33,1650,1772625624240);
INSERT INTO "bests" VALUES(1,'daily 2026-03-04/simon','sp4w4bjy6qfbqqn9',-2,0,0,1772625625140);
INSERT INTO "bests" VALUES(1,'all/simon/standard','tqtuqnmndgakjpfh',-2,0,0,1772625626040);
INSERT INTO "bests" VALUES(1,'day 2026-03-04/simon/standard','tqtuqnmndgakjpfh',-2,0,0,1772625626040);
INSERT INTO "bests" VALUES(1,'week 2026-03-02/simon/standard','tqtuqnmndgakjpfh',-2,0,0,1772625626040);
CREATE TABLE claimed_sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	claimed_ms BIGINT NOT NULL, 
	CONSTRAINT pk_claimed_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_claimed_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE counters (
	"key" VARCHAR(64) NOT NULL, 
	hits INTEGER NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	CONSTRAINT pk_counters PRIMARY KEY ("key")
);
INSERT INTO "counters" VALUES('65cd72593ee4dca028cd1bee8991082f428e6b25ff5711ac0bb8317ca1226cff',1,1772629200000);
INSERT INTO "counters" VALUES('3c91da3abd1764c1d1f7f99f771d93f2637d2a7e4fe8b13efd1d8afb6a499868',1,1772629200000);
INSERT INTO "counters" VALUES('0f7de99631d65f19b4c2ee1369130f626bfa686a616289de2ee4165673733ef7',1,1772629200000);
INSERT INTO "counters" VALUES('29454761a52e64f5fad0ff5750c47a463b0209e4bc251f73cfaefbf4d79c495f',1,1772629227190);
CREATE TABLE duel_names (
	venue VARCHAR(48) NOT NULL, 
	player_id INTEGER NOT NULL, 
	nickname TEXT NOT NULL, 
	skeleton TEXT NOT NULL, 
	expires_ms BIGINT NOT NULL, 
	CONSTRAINT pk_duel_names PRIMARY KEY (venue, player_id), 
	CONSTRAINT fk_duel_names_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE moves (
	play_id VARCHAR(24) NOT NULL, 
	seq INTEGER NOT NULL, 
	seat INTEGER NOT NULL, 
	turn INTEGER, 
	at_ms BIGINT NOT NULL, 
	move TEXT NOT NULL, 
	CONSTRAINT pk_moves PRIMARY KEY (play_id, seq), 
	CONSTRAINT fk_moves_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "moves" VALUES('3xt65h37vdt4znzs',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('3xt65h37vdt4znzs',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('3xt65h37vdt4znzs',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('3xt65h37vdt4znzs',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('3xt65h37vdt4znzs',4,1,4,250,'{"slide":"left"}');
INSERT INTO "moves" VALUES('4pkgv9r5hpn5z89p',0,1,0,0,'{"slide":7}');
INSERT INTO "moves" VALUES('4pkgv9r5hpn5z89p',1,1,1,0,'{"slide":8}');
INSERT INTO "moves" VALUES('4pkgv9r5hpn5z89p',2,1,2,0,'{"slide":5}');
INSERT INTO "moves" VALUES('63euvk48s2s6fa2y',0,1,0,300,'{"press":1}');
INSERT INTO "moves" VALUES('63euvk48s2s6fa2y',1,1,1,300,'{"press":2}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',0,1,0,450,'{"rotate":3}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',1,1,1,450,'{"rotate":8}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',2,1,2,450,'{"rotate":8}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',3,1,3,450,'{"rotate":9}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',4,1,4,450,'{"rotate":14}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',5,1,5,450,'{"rotate":19}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',6,1,6,450,'{"rotate":22}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',7,1,7,450,'{"rotate":22}');
INSERT INTO "moves" VALUES('84f9pruatyrgr2rh',8,1,8,450,'{"rotate":22}');
INSERT INTO "moves" VALUES('8uz3ybdg9uwfukun',0,1,0,300,'{"press":1}');
INSERT INTO "moves" VALUES('8uz3ybdg9uwfukun',1,1,1,900,'{"press":1}');
INSERT INTO "moves" VALUES('8uz3ybdg9uwfukun',2,1,2,900,'{"press":2}');
INSERT INTO "moves" VALUES('8uz3ybdg9uwfukun',3,1,3,900,'{"press":2}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',3,1,3,200,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',4,1,4,250,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',5,1,5,300,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',6,1,6,350,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',7,1,7,400,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',8,1,8,450,'{"slide":"right"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',9,1,9,500,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',10,1,10,550,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',11,1,11,600,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',12,1,12,650,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',13,1,13,700,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',14,1,14,750,'{"slide":"right"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',15,1,15,800,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',16,1,16,850,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',17,1,17,900,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',18,1,18,950,'{"slide":"left"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',19,1,19,1000,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',20,1,20,1050,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',21,1,21,1100,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',22,1,22,1150,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',23,1,23,1200,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',24,1,24,1250,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',25,1,25,1300,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',26,1,26,1350,'{"slide":"down"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',27,1,27,1400,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',28,1,28,1450,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',29,1,29,1500,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',30,1,30,1550,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',31,1,31,1600,'{"slide":"up"}');
INSERT INTO "moves" VALUES('8wmb52jjb4xpuj6s',32,1,32,1650,'{"slide":"down"}');
INSERT INTO "moves" VALUES('abak25eejkgrsu78',0,1,0,50,'{"slide":"right"}');
INSERT INTO "moves" VALUES('abak25eejkgrsu78',1,1,1,100,'{"slide":"left"}');
INSERT INTO "moves" VALUES('abak25eejkgrsu78',2,1,2,150,'{"slide":"left"}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',0,1,0,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',1,1,1,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',2,1,2,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',3,1,3,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',4,1,4,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',5,1,5,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',6,1,6,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',7,1,7,1100,'{"slide":6}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',8,1,8,1100,'{"slide":3}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',9,1,9,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',10,1,10,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',11,1,11,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',12,1,12,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',13,1,13,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',14,1,14,1100,'{"slide":7}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',15,1,15,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',16,1,16,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',17,1,17,1100,'{"slide":4}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',18,1,18,1100,'{"slide":1}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',19,1,19,1100,'{"slide":2}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',20,1,20,1100,'{"slide":5}');
INSERT INTO "moves" VALUES('bk42wwfzzpjb9rt2',21,1,21,1100,'{"slide":8}');
INSERT INTO "moves" VALUES('dq7x9kkhpw6vg5tr',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('jcuyzvdp7xpt4n5x',0,1,0,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('jcuyzvdp7xpt4n5x',1,1,1,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('jcuyzvdp7xpt4n5x',2,1,2,4220,'{"step":"up"}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',2,1,2,900,'{"press":2}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',3,1,3,1800,'{"press":0}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',4,1,4,1800,'{"press":2}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',5,1,5,1800,'{"press":2}');
INSERT INTO "moves" VALUES('jm6ffwwaryk2uksf',6,1,6,1800,'{"press":1}');
INSERT INTO "moves" VALUES('nrk6dtfmdgg36g6e',0,1,0,0,'{"rotate":8}');
INSERT INTO "moves" VALUES('nrk6dtfmdgg36g6e',1,1,1,0,'{"rotate":8}');
INSERT INTO "moves" VALUES('nrk6dtfmdgg36g6e',2,1,2,0,'{"rotate":7}');
INSERT INTO "moves" VALUES('sp4w4bjy6qfbqqn9',0,1,0,300,'{"press":0}');
INSERT INTO "moves" VALUES('sp4w4bjy6qfbqqn9',1,1,1,900,'{"press":0}');
INSERT INTO "moves" VALUES('sp4w4bjy6qfbqqn9',2,1,2,900,'{"press":0}');
INSERT INTO "moves" VALUES('sp4w4bjy6qfbqqn9',3,1,3,900,'{"press":1}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',0,1,0,300,'{"press":3}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',1,1,1,900,'{"press":3}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',2,1,2,900,'{"press":3}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',3,1,3,1800,'{"press":3}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',4,1,4,1800,'{"press":3}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',5,1,5,1800,'{"press":4}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',6,1,6,1800,'{"press":0}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',7,1,7,1800,'{"press":0}');
INSERT INTO "moves" VALUES('srvmcuva5xeyhcad',8,1,8,1800,'{"press":0}');
INSERT INTO "moves" VALUES('tqtuqnmndgakjpfh',0,1,0,300,'{"press":2}');
INSERT INTO "moves" VALUES('tqtuqnmndgakjpfh',1,1,1,900,'{"press":2}');
INSERT INTO "moves" VALUES('tqtuqnmndgakjpfh',2,1,2,900,'{"press":1}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',0,1,0,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',1,1,1,4220,'{"step":"left"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',2,1,2,4220,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',3,2,0,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',4,2,1,4240,'{"step":"left"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',5,2,2,4240,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',6,1,3,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',7,1,4,8620,'{"step":"left"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',8,1,5,8620,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',9,1,6,8620,'{"step":"up"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',10,2,3,8640,'{"step":"up"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',11,1,7,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',12,1,8,13020,'{"step":"left"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',13,1,9,13020,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',14,1,10,13020,'{"step":"up"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',15,2,4,13040,'{"step":"up"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',16,1,11,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',17,1,12,17420,'{"step":"left"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',18,1,13,17420,'{"step":"down"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',19,1,14,17420,'{"step":"up"}');
INSERT INTO "moves" VALUES('v9h8687augk99frc',20,2,5,17440,'{"step":"up"}');
INSERT INTO "moves" VALUES('vw7yeq5cbkx26ygs',0,1,0,300,'{"press":5}');
INSERT INTO "moves" VALUES('vw7yeq5cbkx26ygs',1,1,1,900,'{"press":5}');
INSERT INTO "moves" VALUES('vw7yeq5cbkx26ygs',2,1,2,900,'{"press":2}');
CREATE TABLE notices (
	id INTEGER NOT NULL, 
	topic VARCHAR(64) NOT NULL, 
	CONSTRAINT pk_notices PRIMARY KEY (id)
);
CREATE TABLE pictures (
	id VARCHAR(24) NOT NULL, 
	owner_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	webp BLOB NOT NULL, 
	CONSTRAINT pk_pictures PRIMARY KEY (id), 
	CONSTRAINT fk_pictures_owner_id FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('u2znj4wqr5gpcwwtt3p6',1,1772625600000,X'5249464622000000574542505650384C160000002F3FC00F000750C02860FF034042F8FF5E8BE87FEA07');
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	username TEXT, 
	name_key TEXT, 
	password_hash TEXT, 
	recovery_hash VARCHAR(64), 
	created_ms BIGINT NOT NULL, 
	banned_ms BIGINT, name_skeleton TEXT, is_admin BOOLEAN DEFAULT 0 NOT NULL, 
	CONSTRAINT uq_players_name_key UNIQUE (name_key)
);
INSERT INTO "players" VALUES(1,'Ada','ada','$argon2id$v=19$m=32768,t=2,p=1$LJkxZIwsroCN/IZsrA3Amw$HU/+aOnXBegNTmNmzXIKsBnB1hHjC0yr0ojMGY8Rwbc','2b02ba71c1a9fee0bc20e57916c849642c538552ea0a12bdbf00c6eb25167f7f',1772625600000,NULL,'ada',1);
INSERT INTO "players" VALUES(2,NULL,NULL,NULL,NULL,1772625627190,NULL,NULL,0);
CREATE TABLE plays (
	id VARCHAR(24) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	rules_version INTEGER NOT NULL, 
	secret VARCHAR(64) NOT NULL, 
	opening TEXT NOT NULL, 
	state TEXT NOT NULL, 
	status VARCHAR(8) NOT NULL, 
	score BIGINT NOT NULL, 
	unranked VARCHAR(32), 
	revision INTEGER NOT NULL, 
	logged INTEGER NOT NULL, 
	turn1 INTEGER NOT NULL, 
	turn2 INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	updated_ms BIGINT NOT NULL, 
	owner_id INTEGER, 
	seat1_id INTEGER, 
	seat2_id INTEGER, 
	house_seat INTEGER, 
	invite VARCHAR(24), 
	next_play_id VARCHAR(24), 
	wall_id INTEGER, 
	picture_id VARCHAR(24), 
	daily VARCHAR(10), 
	rival_id VARCHAR(24), 
	idempotency_key VARCHAR(64), 
	daily_entry VARCHAR(48), is_watched BOOLEAN DEFAULT 0 NOT NULL, head_start_ms BIGINT DEFAULT '0' NOT NULL, left_seats INTEGER DEFAULT '0' NOT NULL, room_code VARCHAR(8), closes_ms BIGINT, contest_score TEXT, 
	CONSTRAINT pk_plays PRIMARY KEY (id), 
	CONSTRAINT fk_plays_owner_id FOREIGN KEY(owner_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_seat1_id FOREIGN KEY(seat1_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_seat2_id FOREIGN KEY(seat2_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE SET NULL, 
	CONSTRAINT fk_plays_picture_id FOREIGN KEY(picture_id) REFERENCES pictures (id) ON DELETE SET NULL
);
INSERT INTO "plays" VALUES('jm6ffwwaryk2uksf','simon','strict',1,'ce8133bc23a2ac2151c1acc37e5eac60f4216e2157c45084f6182cdd605416a6','{"mode":"strict","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[0,2,2,0],"position":0,"completed":3,"repeats":0,"playback_ms":2820,"unranked":null,"mistakes":1}','lost',3,NULL,4,7,7,0,1772625600000,1772625601800,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('srvmcuva5xeyhcad','keybeats','lives',1,'0d0cb492b9a8f65be5a96e9a66a4b1877bd9c3d5eee45899c3d1cc7248c764e3','{"mode":"lives","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"lost","sequence":[3,3,4,5],"position":0,"completed":3,"repeats":0,"playback_ms":2310,"unranked":null,"lives":0,"score":60,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','lost',60,NULL,6,9,9,0,1772625601800,1772625603600,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('v9h8687augk99frc','blinks','duel',1,'291789fd6dea56255a6af63de12d87cdc00556da329114be6dd6f858e1608f03','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["down","left","down"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"over","players":[{"occupant":"person","lives":3,"turns":15,"completed":4,"position":4,"standing":"right","idle_since_ms":17420,"house_pause_ms":null,"lit_until_ms":{"down":18080,"left":18080,"up":18080}},{"occupant":"person","lives":0,"turns":6,"completed":3,"position":0,"standing":"wrong","idle_since_ms":17400,"house_pause_ms":null,"lit_until_ms":{"down":4880,"left":4880,"up":18080}}],"sequence":["down","left","down","up"],"attempt":4,"last_tries":["right","wrong"],"changed_ms":17440,"phase_since_ms":17440,"shows_at_ms":14540,"opens_at_ms":17400,"stepped":true,"ending":"lives","winner":1}','over',4,NULL,8,21,15,6,1772625603600,1772625621040,1,1,1,NULL,'j72at2mhg8q6ng8mnfcy',NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('bk42wwfzzpjb9rt2','tiles','easy',1,'f73b73cb381b8f9bc0da88a13bf3454f220952807a58a79a2c286a9a462bf5e3','{"mode":"easy","status":"playing","cells":[1,6,5,8,0,4,7,3,2],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"won","cells":[1,2,3,4,5,6,7,8,0],"turns":22,"elapsed_ms":1100,"unranked":null,"size":3,"moves":22,"par":22,"trail":"edghefihgdebcfehifebcf"}','won',10000,NULL,1,22,22,0,1772625621040,1772625622140,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('84f9pruatyrgr2rh','pipes','small',1,'70714cc0a605e89ebfe04b04ee24b82196735dfcd1488ed99da8844f5433287b','{"mode":"small","status":"playing","cells":[12,7,6,3,8,3,12,12,12,6,5,9,9,9,10,12,5,7,10,14,2,10,3,10,12],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":9,"start":4,"end":20,"trail":[]}','{"mode":"small","status":"won","cells":[12,7,6,6,8,3,12,12,3,12,5,9,9,9,5,12,5,7,10,13,2,10,9,10,12],"turns":9,"elapsed_ms":450,"unranked":null,"size":5,"moves":9,"par":9,"start":4,"end":20,"trail":[22,22,22]}','won',10000,NULL,1,9,9,0,1772625622140,1772625622590,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('8wmb52jjb4xpuj6s','4096','full-board',1,'3c56bb7ff4fc6e7586bef20ba2a428780a0877974eb8c5db821deea85f908445','{"mode":"full-board","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[3124838,52344,954080,1801487,2996759,3090360,2849928,2435067,920905,27908,1411581,102221,3562541,3088860,781644,2132586,2111029,2827644,1586954,197974,1789071,57689,3222522,64080,3418676,878652,2553191,3052052,1747409,260443,1550002,3161264,1111219,2820018,2326606,221690,2347895,3520491,483668,3219880,2605171,527257,3187786,498697,3306347,1495450,1168139,1892195,2225386,2683503,2338353,3169426,861279,2090701,3528536,518561,1548051,2918685,3369897,534405,1266310,579958,2563302,2375367]}','{"mode":"full-board","status":"lost","cells":[4,8,2,2,8,4,8,2,4,2,4,16,2,4,2,4],"turns":33,"elapsed_ms":1650,"unranked":null,"score":104,"draws":[2820018,2326606,221690,2347895,3520491,483668,3219880,2605171,527257,3187786,498697,3306347,1495450,1168139,1892195,2225386,2683503,2338353,3169426,861279,2090701,3528536,518561,1548051,2918685,3369897,534405,1266310,579958,2563302,2375367,2251492,859558,3201764,1680679,2252669,1190931,3552974,568915,2231435,1016029,783719,294441,1532136,2521377,32949,2468752,3493390,386887,2843634,559347,2891853,1593068,3066532,791639,3596587,829721,3595403,1279357,1034596,2229414,3162484,2217582,830794]}','lost',104,NULL,33,33,33,0,1772625622590,1772625624240,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('sp4w4bjy6qfbqqn9','simon','strict',1,'577d12193050429e7d06f713e5e203957db106214c80c997a2de22c2ad5350d3','{"mode":"strict","status":"playing","sequence":[0],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[0,0,1],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,NULL,3,4,4,0,1772625624240,1772625625140,1,1,NULL,NULL,NULL,NULL,NULL,NULL,'2026-03-04',NULL,NULL,'2026-03-04 simon',0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('tqtuqnmndgakjpfh','simon','standard',1,'ba4a04358027a85eb2fa031dbe8c4d78d7f3e7adb061d3f8a949423bdbda3cbb','{"mode":"standard","status":"playing","sequence":[2],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"standard","status":"playing","sequence":[2,1,1],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":0}','playing',2,NULL,2,3,3,0,1772625625140,1772625626040,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('vw7yeq5cbkx26ygs','keybeats','lives',1,'1cb00dba1a2e471105decad789aa20c7131d43dcb2a3823cf220883952a2714e','{"mode":"lives","status":"playing","sequence":[5],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"lives":3,"score":0,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','{"mode":"lives","status":"playing","sequence":[5,2,3],"position":0,"completed":2,"repeats":0,"playback_ms":1090,"unranked":null,"lives":3,"score":30,"beats":[],"played_ms":[],"pending":0,"tally":{"perfect":0,"great":0,"good":0,"miss":0,"early":0,"late":0}}','playing',30,NULL,2,3,3,0,1772625626040,1772625626940,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('4pkgv9r5hpn5z89p','tiles','easy',1,'2b882ee80d7fcb42a335c1d8e7634bdf29334a4bfe2fb87ecd4c5b689c38a215','{"mode":"easy","status":"playing","cells":[5,7,1,8,3,6,0,2,4],"turns":0,"elapsed_ms":0,"unranked":null,"size":3,"moves":0,"par":22,"trail":""}','{"mode":"easy","status":"playing","cells":[5,7,1,8,3,0,2,4,6],"turns":3,"elapsed_ms":0,"unranked":null,"size":3,"moves":3,"par":22,"trail":"ghi"}','playing',0,NULL,1,3,3,0,1772625626940,1772625626940,1,1,NULL,NULL,NULL,NULL,NULL,'u2znj4wqr5gpcwwtt3p6',NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('nrk6dtfmdgg36g6e','pipes','small',1,'7c812e570be2282e753b4d538a53dd72d7abce17fb778da8e5a728681adeb66c','{"mode":"small","status":"playing","cells":[13,12,5,6,8,12,10,3,6,5,5,14,3,9,12,7,6,6,3,3,1,12,9,9,12],"turns":0,"elapsed_ms":0,"unranked":null,"size":5,"moves":0,"par":8,"start":4,"end":20,"trail":[]}','{"mode":"small","status":"playing","cells":[13,12,5,6,8,12,10,6,9,5,5,14,3,9,12,7,6,6,3,3,1,12,9,9,12],"turns":3,"elapsed_ms":0,"unranked":null,"size":5,"moves":3,"par":8,"start":4,"end":20,"trail":[8,8,7]}','playing',0,NULL,1,3,3,0,1772625626940,1772625626940,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('3xt65h37vdt4znzs','4096','classic',1,'99431b6eb156dd42667a19a806fbdf71d3b5aae5b17911ab7328aa8efd269e16','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[1624650,3509196,981801,2736675,310998,2437112,1006514,1442562,1520054,3292329,2920176,2527734,1891736,1940046,2684984,1368449,1846428,246869,1375235,1859957,1744292,2088975,2053238,2832277,2752254,1617980,3327537,2957342,122684,2163448,970665,3272932,1927066,3445327,605963,576671,3417218,2698902,1311961,260924,3508428,675558,3480011,2432524,2758468,3388878,1519949,2964066,482628,69411,357580,3487617,1529944,2265651,1530575,3347967,2402651,360098,3553657,2627380,1626073,1833822,1837507,858223]}','{"mode":"classic","status":"playing","cells":[4,2,0,0,2,0,0,0,4,0,0,2,0,0,0,0],"turns":5,"elapsed_ms":250,"unranked":null,"score":4,"draws":[2437112,1006514,1442562,1520054,3292329,2920176,2527734,1891736,1940046,2684984,1368449,1846428,246869,1375235,1859957,1744292,2088975,2053238,2832277,2752254,1617980,3327537,2957342,122684,2163448,970665,3272932,1927066,3445327,605963,576671,3417218,2698902,1311961,260924,3508428,675558,3480011,2432524,2758468,3388878,1519949,2964066,482628,69411,357580,3487617,1529944,2265651,1530575,3347967,2402651,360098,3553657,2627380,1626073,1833822,1837507,858223,2978589,1873595,3092330,231264,1036104]}','playing',4,NULL,5,5,5,0,1772625626940,1772625627190,1,1,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('8uz3ybdg9uwfukun','simon','strict',1,'7935b614a4f8c52fe5f151aa5f5a1700666802e5e6af6bf396baea9cdc788d71','{"mode":"strict","status":"playing","sequence":[1],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[1,2,2],"position":0,"completed":2,"repeats":0,"playback_ms":1360,"unranked":null,"mistakes":1}','lost',2,'room',3,4,4,0,1772625627190,1772625628090,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,'NHKD4J',1772712029190,'[2,0,0,1772625628090]');
INSERT INTO "plays" VALUES('dq7x9kkhpw6vg5tr','simon','strict',1,'f8d86b12852c37257441a0f31e74aeabed78cd1c105fd731c6aee9ef0ee49dce','{"mode":"strict","status":"playing","sequence":[3],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"playing","sequence":[3,2],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":0}','playing',1,'room',1,1,1,0,1772625631090,1772625631390,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,'NHKD4J',1772712033090,'[1,0,0,1772625631390]');
INSERT INTO "plays" VALUES('abak25eejkgrsu78','4096','classic',1,'d6824f26db2bfd74d7fed7df6e7abd6decb38bde18cb3c345d3a450a8c2eaa87','{"mode":"classic","status":"playing","cells":[2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0],"turns":0,"elapsed_ms":0,"unranked":null,"score":0,"draws":[1365526,1953568,2556892,3006255,1319313,3165807,2945279,2179717,3366696,3234557,2329578,3366064,1229368,3551157,1086017,1201557,1612168,3105832,322584,939694,736674,1820809,2266229,1378829,2921907,2444856,588502,306065,2775970,3171441,430473,2516641,2500528,1374275,656777,1669776,2366848,2253893,2690894,957734,1223401,760270,3026985,2411007,1286743,1579767,3500227,211622,2724051,524597,2941889,1600368,925495,2458728,373446,2998390,1694441,509148,2265727,437412,1424062,2056034,157731,1850592]}','{"mode":"classic","status":"playing","cells":[4,0,0,0,0,0,0,0,2,2,0,0,0,0,0,0],"turns":3,"elapsed_ms":150,"unranked":null,"score":4,"draws":[3006255,1319313,3165807,2945279,2179717,3366696,3234557,2329578,3366064,1229368,3551157,1086017,1201557,1612168,3105832,322584,939694,736674,1820809,2266229,1378829,2921907,2444856,588502,306065,2775970,3171441,430473,2516641,2500528,1374275,656777,1669776,2366848,2253893,2690894,957734,1223401,760270,3026985,2411007,1286743,1579767,3500227,211622,2724051,524597,2941889,1600368,925495,2458728,373446,2998390,1694441,509148,2265727,437412,1424062,2056034,157731,1850592,977906,3464250,659757]}','playing',4,'practice',3,3,3,0,1772625631390,1772625631540,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('63euvk48s2s6fa2y','simon','strict',1,'62154de31310e1828fa734703f242d12eb7b907789f9513277c6439e7d39ab31','{"mode":"strict","status":"playing","sequence":[1],"position":0,"completed":0,"repeats":0,"playback_ms":0,"unranked":null,"mistakes":0}','{"mode":"strict","status":"lost","sequence":[1,2],"position":0,"completed":1,"repeats":0,"playback_ms":420,"unranked":null,"mistakes":1}','lost',1,NULL,2,2,2,0,1772625631540,1772625631840,2,2,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
INSERT INTO "plays" VALUES('jcuyzvdp7xpt4n5x','blinks','duel',1,'32470fda01b0b59e9fc9e06873af18a1529c5764b74048018aca7d9de2adfec9','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["left","down","up"],"attempt":1,"last_tries":null,"changed_ms":0,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":false,"ending":null,"winner":null}','{"phase":"playing","players":[{"occupant":"person","lives":3,"turns":3,"completed":3,"position":3,"standing":"right","idle_since_ms":4220,"house_pause_ms":null,"lit_until_ms":{"left":4880,"down":4880,"up":4880}},{"occupant":"person","lives":3,"turns":0,"completed":0,"position":0,"standing":"going","idle_since_ms":4200,"house_pause_ms":null,"lit_until_ms":{}}],"sequence":["left","down","up"],"attempt":1,"last_tries":null,"changed_ms":4220,"phase_since_ms":0,"shows_at_ms":2000,"opens_at_ms":4200,"stepped":true,"ending":null,"winner":null}','playing',3,NULL,1,3,3,0,1772625631840,1772625636060,1,1,1,NULL,'a3a78g3yed57jes4fhg8',NULL,1,NULL,NULL,NULL,NULL,NULL,0,0,0,NULL,NULL,NULL);
CREATE TABLE removed_names (
	skeleton TEXT NOT NULL, 
	name TEXT NOT NULL, 
	removed_ms BIGINT NOT NULL, 
	CONSTRAINT pk_removed_names PRIMARY KEY (skeleton)
);
CREATE TABLE results (
	play_id VARCHAR(24) NOT NULL, 
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	daily VARCHAR(10), 
	score BIGINT NOT NULL, 
	tie1 BIGINT NOT NULL, 
	tie2 BIGINT NOT NULL, 
	earned_ms BIGINT NOT NULL, 
	CONSTRAINT pk_results PRIMARY KEY (play_id, player_id), 
	CONSTRAINT fk_results_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_results_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "results" VALUES('jm6ffwwaryk2uksf',1,'simon','strict',NULL,3,0,0,1772625601800);
INSERT INTO "results" VALUES('srvmcuva5xeyhcad',1,'keybeats','lives',NULL,60,0,0,1772625603600);
INSERT INTO "results" VALUES('v9h8687augk99frc',1,'blinks','duel',NULL,4,0,0,1772625612220);
INSERT INTO "results" VALUES('bk42wwfzzpjb9rt2',1,'tiles','easy',NULL,10000,22,1100,1772625622140);
INSERT INTO "results" VALUES('84f9pruatyrgr2rh',1,'pipes','small',NULL,10000,9,450,1772625622590);
INSERT INTO "results" VALUES('8wmb52jjb4xpuj6s',1,'4096','full-board',NULL,104,33,1650,1772625624240);
INSERT INTO "results" VALUES('sp4w4bjy6qfbqqn9',1,'simon','strict','2026-03-04',2,0,0,1772625625140);
INSERT INTO "results" VALUES('tqtuqnmndgakjpfh',1,'simon','standard',NULL,2,0,0,1772625626040);
INSERT INTO "results" VALUES('vw7yeq5cbkx26ygs',1,'keybeats','lives',NULL,30,0,0,1772625626940);
INSERT INTO "results" VALUES('63euvk48s2s6fa2y',2,'simon','strict',NULL,1,0,0,1772625631840);
INSERT INTO "results" VALUES('jcuyzvdp7xpt4n5x',1,'blinks','duel',NULL,3,0,0,1772625636060);
CREATE TABLE rival_attempts (
	play_id VARCHAR(24) NOT NULL, 
	challenge_id VARCHAR(24) NOT NULL, 
	sender_id INTEGER, 
	friend_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	CONSTRAINT pk_rival_attempts PRIMARY KEY (play_id), 
	CONSTRAINT fk_rival_attempts_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rival_attempts_challenge_id FOREIGN KEY(challenge_id) REFERENCES plays (id) ON DELETE CASCADE, 
	CONSTRAINT fk_rival_attempts_sender_id FOREIGN KEY(sender_id) REFERENCES players (id) ON DELETE SET NULL, 
	CONSTRAINT fk_rival_attempts_friend_id FOREIGN KEY(friend_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE room_members (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	room_code VARCHAR(8) NOT NULL, 
	player_id INTEGER, 
	nickname TEXT NOT NULL, 
	name_skeleton TEXT NOT NULL, 
	is_removed BOOLEAN NOT NULL, 
	is_barred BOOLEAN NOT NULL, 
	movable_until_ms BIGINT NOT NULL, 
	attempts INTEGER NOT NULL, 
	play_id VARCHAR(24), 
	tallies TEXT NOT NULL, 
	CONSTRAINT fk_room_members_room_code FOREIGN KEY(room_code) REFERENCES rooms (code) ON DELETE CASCADE, 
	CONSTRAINT fk_room_members_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "room_members" VALUES(1,'NHKD4J',2,'Brave Otter','brave otter',0,0,0,1,'dq7x9kkhpw6vg5tr','[[2,0,0,900,1,2,"8uz3ybdg9uwfukun"],[0,0,0,0,0,0,null]]');
CREATE TABLE rooms (
	code VARCHAR(8) NOT NULL, 
	host_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	mode VARCHAR(32) NOT NULL, 
	seconds INTEGER NOT NULL, 
	extra_seconds INTEGER NOT NULL, 
	secret VARCHAR(64) NOT NULL, 
	round INTEGER NOT NULL, 
	is_locked BOOLEAN NOT NULL, 
	created_ms BIGINT NOT NULL, 
	starts_ms BIGINT, 
	ends_ms BIGINT, 
	expires_ms BIGINT NOT NULL, 
	idempotency_key VARCHAR(64), 
	CONSTRAINT pk_rooms PRIMARY KEY (code), 
	CONSTRAINT fk_rooms_host_id FOREIGN KEY(host_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "rooms" VALUES('NHKD4J',1,'simon','strict',86400,0,'f7f54e5cf155d62088d924ee0395a039920b24bace5ece0a04618368960ed94e',2,0,1772625627190,1772625631090,1772712031090,1773921631090,NULL);
CREATE TABLE saves (
	player_id INTEGER NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	play_id VARCHAR(24) NOT NULL, saved_ms BIGINT DEFAULT '0' NOT NULL, 
	CONSTRAINT pk_saves PRIMARY KEY (player_id, game), 
	CONSTRAINT fk_saves_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE, 
	CONSTRAINT fk_saves_play_id FOREIGN KEY(play_id) REFERENCES plays (id) ON DELETE CASCADE
);
CREATE TABLE sessions (
	token_hash VARCHAR(64) NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_ms BIGINT NOT NULL, 
	CONSTRAINT pk_sessions PRIMARY KEY (token_hash), 
	CONSTRAINT fk_sessions_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "sessions" VALUES('f7d799709b06d9a46b46d0e2887fd9ad1840a1af8c7e5c6e47db1bdbed1f2035',1,1772625600000);
INSERT INTO "sessions" VALUES('6c06339d1e0f6ba5c5b30b003d672f3afbe69e38a4e9a0dcdc470ebefd6c2442',2,1772625627190);
CREATE TABLE site_values (
	name VARCHAR(32) NOT NULL, 
	value TEXT NOT NULL, 
	CONSTRAINT pk_site_values PRIMARY KEY (name)
);
INSERT INTO "site_values" VALUES('secret_key','ea506ee2370ddd1c72b36c0d109eb12395b91fa6a0290bc4ed1baa45e8f2915d');
CREATE TABLE visitors (
	wall_id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	queued_ms BIGINT NOT NULL, 
	seen_ms BIGINT NOT NULL, called_ms BIGINT, 
	CONSTRAINT pk_visitors PRIMARY KEY (wall_id, player_id), 
	CONSTRAINT fk_visitors_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE, 
	CONSTRAINT fk_visitors_player_id FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
CREATE TABLE wall_matches (
	play_id VARCHAR(24) NOT NULL, 
	wall_id INTEGER NOT NULL, 
	dealt_ms BIGINT NOT NULL, 
	CONSTRAINT pk_wall_matches PRIMARY KEY (play_id), 
	CONSTRAINT fk_wall_matches_wall_id FOREIGN KEY(wall_id) REFERENCES walls (id) ON DELETE CASCADE
);
INSERT INTO "wall_matches" VALUES('jcuyzvdp7xpt4n5x',1,1772625631840);
CREATE TABLE walls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	name VARCHAR(64) NOT NULL, 
	key_hash VARCHAR(64) NOT NULL, 
	poster_code VARCHAR(24), 
	created_ms BIGINT NOT NULL, is_paused BOOLEAN DEFAULT 0 NOT NULL, is_blacked_out BOOLEAN DEFAULT 0 NOT NULL, opens_at VARCHAR(5), closes_at VARCHAR(5), max_streak INTEGER, streak INTEGER DEFAULT '0' NOT NULL, streak_player_id INTEGER, streak_seat INTEGER, bridge_seen_ms BIGINT, 
	CONSTRAINT uq_walls_name UNIQUE (name)
);
INSERT INTO "walls" VALUES(1,'library','3bd79d8ac25ecebb058f3a6c066b342702519d49737f83672bacfc8ea36d5d36',NULL,1798215349461,0,0,NULL,NULL,NULL,0,NULL,NULL,NULL);
CREATE INDEX ix_sessions_player_id ON sessions (player_id);
CREATE INDEX ix_pictures_owner_id ON pictures (owner_id);
CREATE UNIQUE INDEX ix_plays_owner_id_idempotency_key ON plays (owner_id, idempotency_key);
CREATE UNIQUE INDEX ix_plays_owner_id_daily_entry ON plays (owner_id, daily_entry);
CREATE INDEX ix_plays_seat1_id_created_ms ON plays (seat1_id, created_ms);
CREATE INDEX ix_plays_seat2_id_created_ms ON plays (seat2_id, created_ms);
CREATE UNIQUE INDEX ix_plays_wall_id ON plays (wall_id);
CREATE INDEX ix_plays_picture_id ON plays (picture_id);
CREATE INDEX ix_saves_play_id ON saves (play_id);
CREATE INDEX ix_results_player_id_earned_ms ON results (player_id, earned_ms);
CREATE INDEX ix_bests_order ON bests (board, minus_score, tie1, tie2, earned_ms, player_id);
CREATE INDEX ix_bests_play_id ON bests (play_id);
CREATE INDEX ix_plays_unfinished ON plays (seat1_id, game) WHERE status = 'playing';
CREATE INDEX ix_results_by_score ON results (player_id, game, score);
CREATE INDEX ix_results_by_mode ON results (player_id, game, mode, daily, earned_ms);
CREATE UNIQUE INDEX ix_players_name_skeleton ON players (name_skeleton);
CREATE INDEX ix_claimed_sessions_player_id ON claimed_sessions (player_id);
CREATE INDEX ix_rooms_expires_ms ON rooms (expires_ms);
CREATE UNIQUE INDEX ix_rooms_host_id_idempotency_key ON rooms (host_id, idempotency_key);
CREATE UNIQUE INDEX ix_room_members_room_code_name_skeleton ON room_members (room_code, name_skeleton);
CREATE UNIQUE INDEX ix_room_members_player_id_room_code ON room_members (player_id, room_code);
CREATE INDEX ix_wall_matches_wall_id_dealt_ms ON wall_matches (wall_id, dealt_ms);
CREATE UNIQUE INDEX ix_duel_names_venue_skeleton ON duel_names (venue, skeleton);
CREATE INDEX ix_duel_names_player_id ON duel_names (player_id);
CREATE INDEX ix_duel_names_expires_ms ON duel_names (expires_ms);
CREATE INDEX ix_rival_attempts_challenge_id_created_ms ON rival_attempts (challenge_id, created_ms);
CREATE INDEX ix_rival_attempts_sender_id_created_ms ON rival_attempts (sender_id, created_ms);
CREATE INDEX ix_rival_attempts_friend_id_created_ms ON rival_attempts (friend_id, created_ms);
CREATE INDEX ix_rival_attempts_pair ON rival_attempts (sender_id, friend_id, created_ms);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',2);
INSERT INTO "sqlite_sequence" VALUES('walls',1);
INSERT INTO "sqlite_sequence" VALUES('admin_actions',2);
INSERT INTO "sqlite_sequence" VALUES('room_members',1);
COMMIT;
